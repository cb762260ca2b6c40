package bundle

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/palestra-arena/palestra/internal/plain"
)

// Settings is the name of the file in which an agent says how it is built and run.
const Settings = "agent.yaml"

// cleanName returns a name as every system would spell it, or refuses it.
func cleanName(raw string) (string, error) {
	name := norm.NFC.String(strings.ReplaceAll(raw, `\`, "/")) // macOS takes accents apart
	parts := strings.Split(name, "/")
	shown := plain.Line(raw, 200)
	switch {
	case strings.HasPrefix(name, "/") || slices.Contains(parts, "..") || len(parts[0]) == 2 && parts[0][1] == ':':
		return "", refuse("%q lies outside the agent's folder", shown)
	case len(name) > maxNameBytes || slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxPartBytes }):
		return "", refuse("the name %q is too long: a path may have %d bytes, and a part of it %d", shown, maxNameBytes, maxPartBytes)
	case !utf8.ValidString(name) || strings.ContainsFunc(strings.TrimSuffix(name, "\r"), unicode.IsControl):
		return "", refuse("the name %q has characters that a file's name cannot have", shown)
	}
	return path.Clean(name), nil
}

// clutter reports whether a path is of no use to a program: hidden files, which may
// also hold secrets, tools' droppings, and the report that goes with homework.
func clutter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		switch part {
		case "__MACOSX", "__pycache__", "CMakeFiles", "venv", "Thumbs.db", "desktop.ini", "Icon\r":
			return true
		}
		if strings.HasPrefix(part, ".") || strings.HasSuffix(part, "~") {
			return true
		}
	}
	return hasExtension(name, ".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".mp4", ".mov", ".o")
}

func isSource(name string) bool {
	return hasExtension(name, ".py", ".js", ".mjs", ".cjs", ".go", ".java", ".cpp", ".cc", ".cxx", ".hpp", ".hh", ".h")
}

// IsArchive reports whether a file's name is that of an archive that can be opened.
func IsArchive(name string) bool {
	if hasExtension(name, ".xz", ".bz2") { // which may also be one compressed data file
		return strings.Contains(strings.ToLower(path.Base(name)), ".tar")
	}
	return hasExtension(name, ".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".txz", ".tbz", ".tbz2")
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// unwrap takes off the folders that hold everything else.
func unwrap(files map[string][]byte) map[string][]byte {
	prefix, first := "", true
	for name := range files {
		if first {
			prefix, _ = path.Split(name)
			first = false
		}
		for !strings.HasPrefix(name, prefix) {
			prefix, _ = path.Split(strings.TrimSuffix(prefix, "/"))
		}
	}
	bare := make(map[string][]byte, len(files))
	for name, data := range files {
		bare[name[len(prefix):]] = data
	}
	return bare
}

// LeavesOut reports whether a file with this path is kept out of every bundle.
func LeavesOut(name string) bool { return clutter(name) }
