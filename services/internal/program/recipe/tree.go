package recipe

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// maxScanBytes is the size past which a source file is taken for a library, and not read.
const maxScanBytes = 512 << 10

// tree is a bundle's files, as detection reads them.
type tree struct {
	bundle *bundle.Bundle
	names  []string
	texts  map[string]string
	// ignored are the bundle's files that are not among the names.
	ignored []string
}

func newTree(b *bundle.Bundle, sourceOnly bool) *tree {
	t := &tree{bundle: b, names: b.Names(), texts: map[string]string{}}
	if sourceOnly {
		t.ignored = t.filter(t.isCompiled)
		t.names = slices.DeleteFunc(t.names, t.isCompiled)
	}
	return t
}

// isCompiled reports whether a file is a build's output. A jar does not count: it is how Java's
// libraries come, and it runs on any machine.
func (t *tree) isCompiled(name string) bool {
	return isBinary(t.data(name)) || slices.Contains([]string{".class", ".pyc", ".wasm", ".a"}, extension(name))
}

func (t *tree) data(name string) []byte {
	data, _ := t.bundle.File(name)
	return data
}

func (t *tree) text(name string) string {
	text, known := t.texts[name]
	if data := t.data(name); !known && len(data) <= maxScanBytes {
		text = textfile.Decode(data)
		t.texts[name] = text
	}
	return text
}

// shebangOf returns the command on a script's first line, or nothing.
func shebangOf(script string) string {
	line, _, _ := strings.Cut(script, "\n")
	if command, ok := strings.CutPrefix(line, "#!"); ok {
		return command
	}
	return ""
}

func (t *tree) filter(keep func(name string) bool) []string {
	return filter(t.names, keep)
}

func filter(names []string, keep func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !keep(name) })
}

// own returns the source files that the agent's author wrote to be played.
func (t *tree) own() []string {
	return t.filter(func(name string) bool { return languageOf(name) != "" && !isLibrary(name) && !isTest(name) })
}

func (t *tree) commonestLanguage() (commonest Language) {
	counts := map[Language]int{}
	for _, name := range t.own() {
		language := languageOf(name)
		if counts[language]++; counts[language] > counts[commonest] {
			commonest = language
		}
	}
	return commonest
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func languageOf(name string) Language {
	switch extension(name) {
	case ".py":
		return Python
	case ".js", ".mjs", ".cjs":
		return JavaScript
	case ".go":
		return Go
	case ".java":
		return Java
	case ".cpp", ".cc", ".cxx":
		return CPP
	}
	return ""
}

var (
	libraryPath = regexp.MustCompile(`(^|/)(palestra|node_modules|vendor)/`)
	testPath    = regexp.MustCompile(`(^|/)(tests?/|test_[^/]*$|(conftest|setup)\.py$)|([_.]test|[_.]spec|\.config|Test)\.\w+$`)
)

func isLibrary(name string) bool { return libraryPath.MatchString(name) }

func isTest(name string) bool { return testPath.MatchString(name) }

// IsExecutable reports whether a file's contents are a program's. A bundle keeps no
// modes, since zips from Windows have none.
func IsExecutable(data []byte) bool { return bytes.HasPrefix(data, []byte("#!")) || isBinary(data) }

func isBinary(data []byte) bool {
	return slices.ContainsFunc([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00", "MZx\x00"}, func(magic string) bool {
		return bytes.HasPrefix(data, []byte(magic))
	})
}

// list names a few files.
func list(names []string) string {
	const most = 8
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
