//go:build !linux

package totar

import "os"

func executable() (string, error) { return os.Executable() }

// limitSelf does nothing here. The child still has a time limit, and it fails alone.
func limitSelf() error { return nil }
