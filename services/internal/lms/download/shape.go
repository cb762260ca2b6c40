package download

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// OutputMark is a file in a folder that holds only what grading wrote. Such a folder is
// never a submission or a part of one.
const OutputMark = ".palestra-output"

// AgentNamer is a game whose course gives usual names to an agent's files. They help to
// tell one agent from a class.
type AgentNamer interface {
	// UsualAgentNames returns, in lower case, the names of source files without their
	// extensions, and the names of folders.
	UsualAgentNames() (sources, folders []string)
}

// programNames are names that the files of a program have, and students do not. All are
// in lower case.
type programNames struct {
	whole   []string
	sources []string // without their extensions
}

func programNamesOf(games game.Catalog) programNames {
	names := programNames{
		whole:   []string{"src", "palestra", "makefile", "cmakelists.txt", "go.mod", "package.json"},
		sources: []string{"agent", "agente", "main"},
	}
	for _, kind := range games {
		if namer, ok := kind.(AgentNamer); ok {
			sources, folders := namer.UsualAgentNames()
			names.sources = append(names.sources, sources...)
			names.whole = append(names.whole, folders...)
		}
		if adapted, ok := kind.(recipe.AdapterGame); ok && adapted.Adapter() != nil {
			names.whole = append(names.whole, strings.ToLower(adapted.Adapter().Into))
			for _, part := range adapted.Adapter().Parts {
				names.sources = append(names.sources, bundle.Stem(part.Name))
			}
		}
	}
	return names
}

// has reports whether a file or a folder with a name is surely part of a program.
func (p programNames) has(name string) bool {
	name = strings.ToLower(name)
	if slices.Contains(p.whole, name) || hasExtension(name, ".h", ".hpp") {
		return true
	}
	isSource := hasExtension(name, ".py", ".js", ".mjs", ".go", ".java", ".cpp", ".cc", ".yaml", ".yml")
	return isSource && slices.Contains(p.sources, strings.TrimSuffix(name, path.Ext(name)))
}

// isOneAgent reports whether the top of a tree is that of a program, not of a class. It is
// if it has one of the names, or just one source file and no folder or archive.
func (p programNames) isOneAgent(items []item, strays []string) bool {
	sources := 0
	hasContainer := false
	for _, it := range items {
		switch {
		case p.has(it.name):
			return true
		case it.folder || bundle.IsArchive(it.name):
			hasContainer = true
		case hasExtension(it.name, ".py", ".js", ".go", ".java", ".cpp", ".cc"):
			sources++
		}
	}
	return (sources == 1 && !hasContainer) || slices.ContainsFunc(strays, p.has)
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
