// Package handout packs an assignment for students, and as an autograder for Gradescope
// or Classroom 50.
package handout

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// Files are the contents of an export, by path.
type Files map[string][]byte

// Handout returns the visible part of an assignment, with its statement.
func Handout(a *assignment.Assignment) Files { return Whole(a.Visible()) }

// Whole returns all of an assignment, with its statement.
func Whole(a *assignment.Assignment) Files { return inFolder(folderName, a.FilesWithStatement()) }

const (
	programName = "palestra"
	folderName  = "assignment"
)

// filesOf returns what an autograder needs of an assignment.
func filesOf(a *assignment.Assignment) Files { return inFolder(folderName, a.Files()) }

func inFolder(folder string, contents map[string][]byte) Files {
	files := Files{}
	for name, data := range contents {
		files[folder+"/"+name] = data
	}
	return files
}

// ReadProgram reads a palestra program, and checks that Gradescope and Classroom 50 can run it.
func ReadProgram(path string) ([]byte, error) {
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	header, err := elf.NewFile(bytes.NewReader(program))
	if err != nil || header.Machine != elf.EM_X86_64 {
		const format = "%s is not a program for Linux on amd64: give that release of palestra with --program"
		return nil, fmt.Errorf(format, path)
	}
	return program, nil
}

func (f Files) mode(name string) fs.FileMode {
	if name == programName || bytes.HasPrefix(f[name], []byte("#!")) {
		return 0o755
	}
	return 0o644
}

// WriteZip writes the files as a zip, which is the same for the same files.
func (f Files) WriteZip(w io.Writer) error {
	archive := zip.NewWriter(w)
	fixedTime := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: fixedTime}
		header.SetMode(f.mode(name))
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(f[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

// WriteFolder writes the files into a folder that is new or empty, so that nothing
// else is published with them.
func (f Files) WriteFolder(folder string) error {
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: remove it, or choose a new folder", folder)
	}
	for name, data := range f {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, f.mode(name)); err != nil {
			return err
		}
	}
	return nil
}
