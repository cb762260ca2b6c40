//go:build !windows

package console

import "os"

// enableColor reports true: only Windows has to be asked.
func enableColor(*os.File) bool { return true }
