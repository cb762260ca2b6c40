//go:build !linux

package seat

import "os"

// unreadBytes returns how much a pipe holds. Only Linux tells that to the writer.
func unreadBytes(*os.File) (count int, known bool) { return 0, false }
