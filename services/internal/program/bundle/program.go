package bundle

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	importLine = regexp.MustCompile(`(?m)^\s*(import|from|export|\}\s*from|#\s*include)\b.*|\brequire\(.*`)
	word       = regexp.MustCompile(`[\pL\pN_-]+`)
)

// Imports returns the words of a source file's import, require and include lines,
// among which are the names of the files that it uses.
func Imports(source []byte) map[string]bool {
	return words(bytes.Join(importLine.FindAll(source, -1), []byte("\n")))
}

func words(text []byte) map[string]bool {
	found := map[string]bool{}
	for _, w := range word.FindAll(text, -1) {
		found[strings.ToLower(string(w))] = true
	}
	return found
}

// Stem returns a file's name in lower case, without its folder and its extension.
func Stem(name string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

// PackProgram packs a source file and the neighbouring files that it uses, directly or indirectly.
// It does not pack the whole folder, which may be the user's downloads folder.
func PackProgram(folder fs.FS, main string) (*Bundle, error) {
	p := newPacker()
	neighbours, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	if err := p.add(fileIn(folder, main)); err != nil {
		return nil, err
	}
	start := slices.Collect(maps.Keys(p.files))
	_, err = fs.Stat(folder, "go.mod")
	inModule := err == nil

	read := map[string]bool{}
	for unread := start; len(unread) > 0; {
		for _, name := range unread {
			read[name] = true
			uses := usesOf(folder, name, p.files[name], inModule)
			for i, neighbour := range neighbours {
				if neighbour == nil || neighbour.Name() == main || neighbour.Name() == Settings || !uses(neighbour) {
					continue
				}
				if err := p.addTree(folder, neighbour.Name()); err != nil {
					return nil, err
				}
				neighbours[i] = nil
			}
		}
		unread = slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(name string) bool {
			return read[name] || !isSource(name) || strings.Contains(name, "/")
		})
	}
	if len(p.files) > 1 {
		p.files[Settings] = []byte("main: " + strconv.Quote(start[0]) + "\n")
	}
	return p.finish()
}

// usesOf returns a test of whether a source file uses a neighbour.
func usesOf(folder fs.FS, name string, source []byte, inModule bool) func(fs.DirEntry) bool {
	imports := Imports(source)
	if hasExtension(name, ".java", ".go") { // a Java class needs no import, and Go's imports span lines
		imports = words(source)
	}
	return func(neighbour fs.DirEntry) bool {
		switch other := neighbour.Name(); {
		case hasExtension(name, ".go") && hasExtension(other, ".go", ".mod", ".sum"):
			return inModule
		case other == "package.json" || other == "node_modules":
			return hasExtension(name, ".js", ".mjs", ".cjs")
		case hasExtension(name, ".java") && hasExtension(other, ".jar"):
			return usesJar(folder, other, source) || bytes.Contains(source, []byte(other))
		case hasExtension(name, ".java") && holdsJars(folder, neighbour):
			return true
		case neighbour.IsDir():
			return imports[strings.ToLower(other)] || bytes.Contains(source, []byte(`"`+other+"/"))
		case isSource(other):
			return imports[Stem(other)] && language(other) == language(name)
		default: // data, such as "weights.json"
			return path.Ext(other) != "" && bytes.Contains(source, []byte(other))
		}
	}
}

// language is the same for two source files that can use each other.
func language(name string) string {
	switch {
	case hasExtension(name, ".js", ".mjs", ".cjs"):
		return ".js"
	case hasExtension(name, ".py", ".go", ".java"):
		return strings.ToLower(path.Ext(name))
	}
	return ".cpp"
}
