package toolchain

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

// Dir is the absolute path of a further installation that the machine's owner lets agents use:
// a toolchain such as Rust's, a virtual environment or a conda prefix. It has a bin folder in it.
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
		const format = "%s has no bin folder: give the folder above the one that holds the compiler or the interpreter"
		return fmt.Errorf(format, folder)
	}
	*d = Dir(folder)
	return nil
}

// Bin returns the folder of the toolchain's programs.
func (d Dir) Bin() string { return filepath.Join(string(d), "bin") }

// Folders returns the parts of it that agents may read.
func (d Dir) Folders() []string { return readableParts(string(d)) }

// Has reports whether it has a tool of its own. An empty Dir has none.
func (d Dir) Has(t Tool) bool {
	return slices.ContainsFunc(t.locator().commands, func(command []string) bool {
		_, err := exec.LookPath(filepath.Join(d.Bin(), command[0]))
		return d != "" && err == nil
	})
}

// Name is what assignments and tournaments call a Dir that only they use.
type Name string

// validName has no dot, because a name becomes one word of a NATS subject.
var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// UnmarshalText checks and reads a name.
func (n *Name) UnmarshalText(text []byte) error {
	if !validName.Match(text) {
		return fmt.Errorf("%.70q cannot be an environment's name: "+
			"use up to 40 lower-case letters, digits, hyphens and underscores, and not a path", text)
	}
	*n = Name(text)
	return nil
}
