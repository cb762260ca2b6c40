package environment

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// Key is the key of an assignment or a tournament under which its Keys are.
const Key = "environment"

// Keys are an environment as a user writes it.
type Keys struct {
	Name           string   `yaml:"name"`
	PythonPackages []string `yaml:"python_packages"`
	Programs       []string `yaml:"programs"`
	Files          []string `yaml:"files"`
}

// UnmarshalText reads an environment that is only a name.
func (k *Keys) UnmarshalText(text []byte) error {
	*k = Keys{Name: string(text)}
	return nil
}

// Supplies are the files of an environment.
type Supplies struct {
	// Bundle is what the environment's sum names. It is nil if there are no files.
	Bundle *bundle.Bundle
	// Sources are the same files, by their paths in the folder that they were read from.
	Sources map[string][]byte
}

// AddTo returns some limits, which may be nil, with the environment that the keys of a file give.
// It reads the supplied files from the file's folder. With no keys, it returns the limits as they are.
func (k Keys) AddTo(limits *matchv1.Limits, file *yamlfile.File, folder fs.FS) (*matchv1.Limits, Supplies, error) {
	if k.Name == "" && len(k.PythonPackages)+len(k.Programs)+len(k.Files) == 0 {
		return limits, Supplies{}, nil
	}
	e := &matchv1.Environment{Name: k.Name, PythonPackages: k.PythonPackages, Programs: k.Programs}
	if err := Check(e); err != nil {
		return nil, Supplies{}, file.Errorf(Key, "%w", err)
	}
	supplies, err := k.pack(file, folder)
	if err != nil {
		return nil, Supplies{}, err
	}
	if supplies.Bundle != nil {
		e.Files = supplies.Bundle.Sum()
	}
	if limits == nil {
		limits = new(matchv1.Limits)
	}
	limits.Environment = e
	return limits, supplies, nil
}

// pack reads the supplied files. Each listed file or folder keeps its last name.
func (k Keys) pack(file *yamlfile.File, folder fs.FS) (Supplies, error) {
	if len(k.Files) == 0 {
		return Supplies{}, nil
	}
	// With this file at its top, a bundle keeps its folders as they are, and opens no archive.
	marker := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("")), nil }
	files := []bundle.File{{Name: bundle.Settings, Open: marker}}
	origins := map[string]string{}
	for i, written := range k.Files {
		found, err := list(folder, written)
		if err != nil {
			return Supplies{}, file.Errorf(fmt.Sprintf("%s.files[%d]", Key, i), "%w", err)
		}
		for name, origin := range found {
			origins[origin] = name
			files = append(
				files,
				bundle.File{Name: name, Open: func() (io.ReadCloser, error) { return folder.Open(origin) }},
			)
		}
	}
	packed, err := bundle.PackFiles(files)
	if err != nil {
		return Supplies{}, file.Errorf(Key+".files", "%w", err)
	}
	supplies := Supplies{Bundle: packed, Sources: map[string][]byte{}}
	for origin, name := range origins {
		supplies.Sources[origin], _ = packed.File(norm.NFC.String(name))
	}
	return supplies, nil
}

// list returns the paths of the files at a written path, by the names under which they are supplied.
func list(folder fs.FS, written string) (map[string]string, error) {
	root := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if !fs.ValidPath(root) || root == "." || strings.Contains(root, ":") {
		return nil, fmt.Errorf("%.200q is not inside this file's folder: copy it there", written)
	}
	found := map[string]string{}
	err := fs.WalkDir(folder, root, func(origin string, entry fs.DirEntry, err error) error {
		name := path.Base(root) + strings.TrimPrefix(origin, root)
		switch {
		case err != nil:
			return err
		case entry.IsDir() || bundle.LeavesOut(name):
			return nil
		case !entry.Type().IsRegular():
			return fmt.Errorf("%q is not an ordinary file: put a copy of the file in its place", origin)
		case len(found) == bundle.MaxFiles:
			return fmt.Errorf("%q has more than the limit of %d files", root, bundle.MaxFiles)
		}
		found[name] = origin
		return nil
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file or folder %.200q", root)
	case err == nil && len(found) == 0:
		return nil, fmt.Errorf("%.200q has no files, apart from hidden ones and documents", root)
	}
	return found, err
}

// Files returns the files in an environment's bundle, by their paths beside a submission.
func Files(b *bundle.Bundle) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range b.Names() {
		if name != bundle.Settings {
			files[name], _ = b.File(name)
		}
	}
	return files
}
