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

// cleanName returns a name in the one form that is the same on every system, or refuses it.
func cleanName(raw string) (string, error) {
	name := norm.NFC.String(strings.ReplaceAll(raw, `\`, "/")) // macOS stores accents decomposed
	parts := strings.Split(name, "/")
	shown := plain.Line(raw, 200)
	hasDriveLetter := len(parts[0]) == 2 && parts[0][1] == ':'
	hasLongPart := slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxPartBytes })
	switch {
	case strings.HasPrefix(name, "/") || slices.Contains(parts, "..") || hasDriveLetter:
		return "", Refuse("%q lies outside the agent's folder", shown)
	case len(name) > maxNameBytes || hasLongPart:
		return "", Refuse("the name %q is too long: a path may have %d bytes, and a part of it %d",
			shown, maxNameBytes, maxPartBytes)
	case !utf8.ValidString(name) || strings.ContainsFunc(strings.TrimSuffix(name, "\r"), unicode.IsControl):
		return "", Refuse("the name %q has characters that a file's name cannot have", shown)
	}
	return path.Clean(name), nil
}

// LeavesOut reports whether a file is kept out of every bundle, because a program has no use for it.
// Such files are hidden ones, which may also hold secrets, those that tools generate, and documents.
func LeavesOut(name string) bool {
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

// unwrap removes the leading folders that all the files have in common.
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
