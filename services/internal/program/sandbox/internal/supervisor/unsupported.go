//go:build !linux || !(amd64 || arm64)

package supervisor

import (
	"errors"
	"runtime"
)

// Supported returns an error if no program can be confined on this system.
func Supported() error {
	return errors.New("it needs Linux on amd64 or arm64, and this is " + runtime.GOOS + " on " + runtime.GOARCH)
}

// LandlockABI returns the version of Landlock that the kernel has.
func LandlockABI() (int, error) { return 0, Supported() }
