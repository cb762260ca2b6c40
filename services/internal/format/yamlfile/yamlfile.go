// Package yamlfile reads the YAML that users write, strictly: an unknown key or a
// value of the wrong kind is an error that names the file, line and column.
//
// A struct's keys are its fields' `yaml` tags; `yaml:",inline"` adds a field's own.
// A key that is absent or empty leaves its field as it was, so set defaults first.
// In a map of numbers, an empty value is an error.
// Text is kept as typed (007 stays 007), and a lone value serves as a list of one.
// A type with an UnmarshalText method gets single values through it, and may still
// be a struct or a slice, which gives it a short form and a long one.
package yamlfile

import (
	"fmt"
	"reflect"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// MaxBytes is the size of the biggest file that is read.
const MaxBytes = 256 << 10

// File is a decoded file, kept so that later checks can say where a mistake is.
type File struct {
	name string
	root *node
}

// Read decodes the file at path into the value that into points to.
func Read(path string, into any) (*File, error) {
	text, err := textfile.Read(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return binder{}.decodeText(path, text, into)
}

// Decode is Read for a file that is already in memory. Errors call it name.
func Decode(name string, data []byte, into any) (*File, error) {
	return binder{}.decode(name, data, into)
}

// DecodeStored is Decode for a file that was accepted and stored earlier, perhaps by an
// older release. It reads a key with no value in a table of numbers as 0, and lets a
// repeated number replace the first, so that stored data always opens with the same meaning.
func DecodeStored(name string, data []byte, into any) (*File, error) {
	return binder{stored: true}.decode(name, data, into)
}

func (b binder) decode(name string, data []byte, into any) (*File, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s is too big: the limit is %d bytes", name, MaxBytes)
	}
	return b.decodeText(name, textfile.Decode(data), into)
}

func (b binder) decodeText(name, text string, into any) (*File, error) {
	root, err := parse(text)
	if err == nil {
		err = b.bind(root, reflect.ValueOf(into).Elem())
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	return &File{name: name, root: root}, nil
}

// Has reports whether the file gives a value for a key such as "agents[2].name".
func (f *File) Has(key string) bool {
	n, exact := f.root.find(key)
	return exact && n.kind != empty
}

// Errorf returns an error that begins with the place of a key such as
// "agents[2].name", or of the nearest one around it that the file has.
func (f *File) Errorf(key, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if n, _ := f.root.find(key); n != f.root {
		return fmt.Errorf("%s:%w", f.name, n.errorf("%w", err))
	}
	return fmt.Errorf("%s: %w", f.name, err)
}
