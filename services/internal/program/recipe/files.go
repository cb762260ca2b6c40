package recipe

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// maxScanBytes is the size past which a source file is taken for a library, and not read.
const maxScanBytes = 512 << 10

// Files are the files of a bundle that may be used, as detection reads them.
type Files struct {
	bundle *bundle.Bundle
	names  []string
	texts  map[string]string // the files that have been decoded so far
	// ignored are the bundle's files that are not among the names.
	ignored []string

	interfaces interfaces
}

func newFiles(b *bundle.Bundle, games game.Catalog, sourceOnly bool) *Files {
	f := &Files{bundle: b, names: b.Names(), texts: map[string]string{}, interfaces: interfacesOf(games)}
	if sourceOnly {
		f.ignored = f.filter(f.isCompiled)
		f.names = slices.DeleteFunc(f.names, f.isCompiled)
	}
	return f
}

// isCompiled reports whether a file is a build's output. A jar does not count: it is how Java's
// libraries come, and it runs on any machine.
func (f *Files) isCompiled(name string) bool {
	return isBinary(f.Data(name)) || slices.Contains([]string{".class", ".pyc", ".wasm", ".a"}, extension(name))
}

// Data returns a file's bytes.
func (f *Files) Data(name string) []byte {
	data, _ := f.bundle.File(name)
	return data
}

// Text returns a file's text, or "" if the file is too large to be a student's own code.
func (f *Files) Text(name string) string {
	text, known := f.texts[name]
	if data := f.Data(name); !known && len(data) <= maxScanBytes {
		text = textfile.Decode(data)
		f.texts[name] = text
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

// filter returns the names that pass a test.
func (f *Files) filter(keep func(name string) bool) []string {
	return filter(f.names, keep)
}

func filter(names []string, keep func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !keep(name) })
}

// ownSources returns the source files, without libraries and tests.
func (f *Files) ownSources() []string {
	return f.filter(func(name string) bool { return LanguageOf(name) != "" && !isLibrary(name) && !isTest(name) })
}

func (f *Files) commonestLanguage() (commonest Language) {
	counts := map[Language]int{}
	for _, name := range f.ownSources() {
		language := LanguageOf(name)
		counts[language]++
		if counts[language] > counts[commonest] {
			commonest = language
		}
	}
	return commonest
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// LanguageOf returns the language that a file's extension shows, or "".
func LanguageOf(name string) Language {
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
	testPath    = regexp.MustCompile(
		`(^|/)(tests?/|test_[^/]*$|(conftest|setup)\.py$)|([_.]test|[_.]spec|\.config|Test)\.\w+$`)
)

func isLibrary(name string) bool { return libraryPath.MatchString(name) }

func isTest(name string) bool { return testPath.MatchString(name) }

func isDocument(name string) bool {
	return slices.Contains([]string{".md", ".txt", ".json", ".jsonl", ".html"}, extension(name))
}

// IsExecutable reports whether a file's contents are a program's. A bundle keeps no
// modes, since zips from Windows have none.
func IsExecutable(data []byte) bool { return bytes.HasPrefix(data, []byte("#!")) || isBinary(data) }

// isBinary reports whether a file is an executable for Linux, macOS or Windows.
func isBinary(data []byte) bool {
	magics := []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00", "MZx\x00"}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) })
}

// list joins the first few names for a message.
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
