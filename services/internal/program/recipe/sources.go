package recipe

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

var include = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]`)

// includes returns the paths that a C++ file includes.
func includes(text string) (paths []string) {
	for _, match := range include.FindAllStringSubmatch(text, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

// sources returns the files to compile, with main first. The adapter may be nil.
func (f *Files) sources(main string, adapter *Adapter) ([]string, error) {
	others := f.otherSources(main)
	switch language := LanguageOf(main); {
	case adapter != nil:
		return adapter.sources(f, main)
	case language == CPP:
		others = f.withoutIncluded([]string{main}, filter(others, func(name string) bool { return !f.hasMain(name) }))
	case language == Go:
		others = filter(others, func(name string) bool { return path.Dir(name) == path.Dir(main) && !f.hasMain(name) })
	case language != Java:
		return nil, nil
	}
	return append([]string{main}, others...), nil
}

// otherSources returns the other files in a main file's language, except tests.
func (f *Files) otherSources(main string) []string {
	return f.filter(func(name string) bool {
		return name != main && LanguageOf(name) == LanguageOf(main) && !isTest(name)
	})
}

// withoutIncluded leaves out the C++ sources that another file includes, since they must
// not be compiled a second time.
func (f *Files) withoutIncluded(mains, sources []string) []string {
	included := map[string]bool{}
	for _, name := range slices.Concat(mains, sources, f.filter(isHeader)) {
		for _, file := range includes(f.Text(name)) {
			included[strings.ToLower(path.Base(file))] = true
		}
	}
	return filter(sources, func(name string) bool { return !included[strings.ToLower(path.Base(name))] })
}

// isHeader reports whether a file's name is that of a C++ header.
func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp"}, extension(name))
}

// OwnFiles returns the files that an agent's author may have written. A submission for an
// adapter often comes inside a copy of its course's engine. Its own files are then only
// its sources, and the files beside its main file that those include.
func OwnFiles(b *bundle.Bundle, r Recipe) []string {
	if r.Adapter == nil || r.Language != CPP {
		return r.Files
	}
	beside := filter(r.Files, func(name string) bool { return path.Dir(name) == path.Dir(r.Main) })
	own := slices.Clone(r.Sources)
	for i := 0; i < len(own); i++ { // The list grows as it is read.
		text, _ := b.File(own[i])
		for _, included := range includes(string(text)) {
			for _, name := range beside {
				if bundle.Stem(name) == bundle.Stem(included) && !slices.Contains(own, name) {
					own = append(own, name)
				}
			}
		}
	}
	return own
}
