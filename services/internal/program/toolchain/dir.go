package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
)

// Toolchain is a further installation that the machine's owner lets agents use, such as Rust's. It
// is the absolute path of a folder that has a bin folder in it.
type Toolchain string

// UnmarshalText checks and reads a toolchain's folder, as its owner wrote it.
func (t *Toolchain) UnmarshalText(text []byte) error {
	folder, err := filepath.Abs(string(text))
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return err
	}
	if info, err := os.Stat(Toolchain(folder).Bin()); err != nil || !info.IsDir() {
		return fmt.Errorf("%s has no bin folder: give the folder above the one that holds the compiler", folder)
	}
	*t = Toolchain(folder)
	return nil
}

// Bin returns the folder of its programs.
func (t Toolchain) Bin() string { return filepath.Join(string(t), "bin") }

// Folders returns the parts of it that agents may read.
func (t Toolchain) Folders() []string { return readableParts(string(t)) }
