package download

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// OutputMark is a file in a folder that holds only what grading wrote. Such a folder is
// never a submission or a part of one.
const OutputMark = ".palestra-output"

// isOneAgent reports whether the top of a tree is that of a program, not of a class.
func isOneAgent(items []item, strays []string) bool {
	programs := 0
	for _, it := range items {
		if isLandmark(it.name) {
			return true
		}
		if it.folder || bundle.IsArchive(it.name) {
			programs = -len(items)
		} else if hasExtension(it.name, ".py", ".js", ".go", ".java", ".cpp", ".cc") {
			programs++
		}
	}
	return programs == 1 || slices.ContainsFunc(strays, isLandmark)
}

// isLandmark reports whether a name is one that programs have, and students do not.
func isLandmark(name string) bool {
	name = strings.ToLower(name)
	if slices.Contains([]string{"src", "palestra", "comportamientos_jugador", "makefile", "cmakelists.txt", "go.mod", "package.json"}, name) {
		return true
	}
	usual := slices.Contains([]string{"agent", "agente", "jugador", "main", "controller"}, strings.TrimSuffix(name, path.Ext(name)))
	return hasExtension(name, ".h", ".hpp") || usual && hasExtension(name, ".py", ".js", ".mjs", ".go", ".java", ".cpp", ".cc", ".yaml", ".yml")
}

// withoutOutput is a folder in which the output of grading is not listed.
type withoutOutput struct{ fs.FS }

func folderAt(location string) fs.FS { return withoutOutput{os.DirFS(location)} }

func (w withoutOutput) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		if !entry.IsDir() {
			return false
		}
		_, err := fs.Stat(w.FS, path.Join(name, entry.Name(), OutputMark))
		return err == nil
	}), err
}

func (w withoutOutput) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.FS, name) }
