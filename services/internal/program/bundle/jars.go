package bundle

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// jarFolders are where a Java program keeps its libraries, apart from its own folder.
var jarFolders = []string{"lib", "libs"}

// holdsJars reports whether a neighbour of a Java file is a folder of libraries.
func holdsJars(folder fs.FS, neighbour fs.DirEntry) bool {
	if !slices.Contains(jarFolders, neighbour.Name()) {
		return false
	}
	jars, _ := fs.Glob(folder, neighbour.Name()+"/*.jar") // the pattern is well formed
	return len(jars) > 0
}

// usesJar reports whether Java source names a package of a jar, or one of its classes that have no
// package. A file that is not a readable jar is not used.
func usesJar(folder fs.FS, jar string, source []byte) bool {
	file, err := folder.Open(jar)
	if err != nil {
		return false
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxContentBytes))
	if err != nil {
		return false
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	sourceWords, tried := words(source), map[string]bool{}
	for _, entry := range archive.File {
		switch home := path.Dir(entry.Name); {
		case !hasExtension(entry.Name, ".class") || tried[home]:
		case home == ".":
			if sourceWords[Stem(entry.Name)] {
				return true
			}
		case bytes.Contains(source, []byte(strings.ReplaceAll(home, "/", ".")+".")):
			return true
		default:
			tried[home] = true
		}
	}
	return false
}
