// Package maps supplies Belkan's maps: from files, from the built-in list, and from
// the generator.
package maps

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// MaxFileBytes holds the biggest map in UTF-16, with spaces between its cells.
const MaxFileBytes = 8 << 20

const maxNameBytes = 64

// Map is a map that can be played.
type Map struct {
	Name     string
	Rows     []string // of terrain letters, from the north
	Warnings []string // what is allowed, but probably a mistake
}

// Load returns the built-in map with a name, or else the map in a file.
func Load(nameOrPath string) (Map, error) { return LoadFrom("", nameOrPath) }

// LoadFrom is Load with relative paths taken from a folder.
func LoadFrom(dir, nameOrPath string) (Map, error) {
	var names []string
	for _, builtin := range Builtins() {
		if builtin.Name == nameOrPath {
			return builtin.Map(), nil
		}
		names = append(names, builtin.Name)
	}
	path := nameOrPath
	if dir != "" && !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	text, err := textfile.Read(path, MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return Map{}, fmt.Errorf("there is no map file %.200q, and the built-in maps are %s",
			path, strings.Join(names, ", "))
	} else if err != nil {
		return Map{}, err
	}
	return Parse(path, text)
}

// Parse returns the map in the text of a file, and names it after the file.
func Parse(path, text string) (Map, error) {
	rows, err := parse(text)
	if err != nil {
		return Map{}, fmt.Errorf("%s: %w", path, err)
	}
	warnings, err := check(rows)
	if err != nil {
		return Map{}, fmt.Errorf("%s: %w", path, err)
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return Map{Name: plain.Line(name, maxNameBytes), Rows: rows, Warnings: warnings}, nil
}

// Text returns the map as a file, in the form that the course's engine reads too.
func (m Map) Text() string {
	return fmt.Sprintf("%d\n%d\n%s\n", len(m.Rows[0]), len(m.Rows), strings.Join(m.Rows, "\n"))
}
