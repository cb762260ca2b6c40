package yamlfile

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Deferred is the type of a field that accepts any value and stores nothing. It marks a
// key that is decoded later, through a Section.
type Deferred struct{}

// Section is a set of keys that are decoded together, although they were written in different
// places: at several levels of a file, in several files, or as flags. Its errors name the place
// where each key was written. The zero value is an empty section.
type Section struct {
	entries []entry
	// An error about a key that is absent names this place, if there is a file.
	home    *File
	homeKey string
}

// entry is one key with its value.
type entry struct {
	file *File // nil for a flag
	node *node
}

// Section returns an empty section whose absent keys belong under a key of the file.
func (f *File) Section(key string) *Section { return &Section{home: f, homeKey: key} }

// Add adds the value that a file has at a key such as "cases[0].maps", under the last
// name in that key. It replaces any value of that name, and does nothing if there is none.
func (s *Section) Add(f *File, key string) {
	if f.Has(key) {
		n, _ := f.root.find(key)
		s.put(entry{file: f, node: n})
	}
}

// AddAll is Add for each key below a key of the file.
func (s *Section) AddAll(f *File, key string) error {
	if !f.Has(key) {
		return nil
	}
	n, _ := f.root.find(key)
	if n.kind != mapping {
		return inFile(f, n.locate(errNotMapping))
	}
	for _, child := range n.children {
		if child.kind != empty {
			s.put(entry{file: f, node: child})
		}
	}
	return nil
}

// AddText adds a single value that was not written in a file, such as that of a flag.
func (s *Section) AddText(name, text string) {
	s.put(entry{node: &node{key: name, kind: scalar, text: text}})
}

func (s *Section) put(added entry) {
	s.entries = slices.DeleteFunc(s.entries, func(e entry) bool { return e.node.key == added.node.key })
	s.entries = append(s.entries, added)
}

// Names returns the keys that the section has.
func (s *Section) Names() []string {
	names := make([]string, len(s.entries))
	for i, e := range s.entries {
		names[i] = e.node.key
	}
	return names
}

// Decode stores the values in the struct that into points to, by the package's rules. For keys
// that no struct knows, into may be a map[string]Value.
func (s *Section) Decode(into any) error {
	if values, ok := into.(map[string]Value); ok {
		for _, e := range s.entries {
			values[e.node.key] = Value{node: e.node}
		}
		return nil
	}
	for _, e := range s.entries {
		if err := (binder{}).bind(e.asMapping(), reflect.ValueOf(into).Elem()); err != nil {
			return inFile(e.file, err)
		}
	}
	return nil
}

func (e entry) asMapping() *node { return &node{kind: mapping, children: []*node{e.node}} }

// find returns the entry in which a key such as "maps[2].size" begins.
func (s *Section) find(key string) (entry, bool) {
	name, _, _ := strings.Cut(strings.ReplaceAll(key, "[", "."), ".")
	i := slices.Index(s.Names(), name)
	if i < 0 {
		return entry{}, false
	}
	return s.entries[i], true
}

// Has reports whether the section has a value for a key such as "maps[2].size".
func (s *Section) Has(key string) bool {
	e, found := s.find(key)
	if !found {
		return false
	}
	n, exact := e.asMapping().find(key)
	return exact && n.kind != empty
}

// Errorf returns an error that begins with the place of a key, or of the nearest one
// around it.
func (s *Section) Errorf(key, format string, args ...any) error {
	if e, found := s.find(key); found {
		n, _ := e.asMapping().find(key)
		return inFile(e.file, n.errorf(format, args...))
	}
	if s.home != nil {
		return s.home.Errorf(s.homeKey, format, args...)
	}
	return fmt.Errorf(format, args...)
}

// inFile puts a file's name, if there is a file, before an error that has a place.
func inFile(f *File, err error) error {
	if f == nil {
		return err
	}
	return fmt.Errorf("%s:%w", f.name, err)
}

var errNotMapping = errors.New(`expected lines of the form "key: value", with a space after the colon`)
