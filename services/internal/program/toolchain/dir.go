package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
)

// Dir is the absolute path of a further toolchain, such as Rust's, that the machine's owner
// lets agents use. It has a bin folder in it.
type Dir string

// UnmarshalText checks and reads a toolchain's folder, as its owner wrote it.
func (d *Dir) UnmarshalText(text []byte) error {
	folder, err := filepath.Abs(string(text))
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return err
	}
	if info, err := os.Stat(Dir(folder).Bin()); err != nil || !info.IsDir() {
		return fmt.Errorf("%s has no bin folder: give the folder above the one that holds the compiler", folder)
	}
	*d = Dir(folder)
	return nil
}

// Bin returns the folder of the toolchain's programs.
func (d Dir) Bin() string { return filepath.Join(string(d), "bin") }

// Folders returns the parts of it that agents may read.
func (d Dir) Folders() []string { return readableParts(string(d)) }
