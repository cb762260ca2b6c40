// Package sdk has the SDKs as files that lie beside a program. A starter gets a copy of
// them, and so does the build of an agent or a game that came without one.
package sdk

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/palestra-arena/palestra/clients"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// The files that tell a language's tools where the SDK is, and how to load it.
const (
	goModName       = "go.mod"
	packageJSONName = "package.json"

	packageJSON = "{\n  \"private\": true,\n  \"type\": \"module\"\n}\n"
	goMod       = `module %s

go 1.23

require github.com/palestra-arena/palestra v0.0.0

replace github.com/palestra-arena/palestra => ./palestra
`
	sdkGoMod = "module github.com/palestra-arena/palestra\n\ngo 1.23\n"
)

// Files returns a language's SDK, by paths with slashes: the folder palestra, and the file
// beside it that the language's tools need, if any. It is empty for an unknown language.
func Files(language recipe.Language) map[string][]byte {
	files := map[string][]byte{}
	switch language {
	case recipe.Python, recipe.CPP:
		copyFolder(files, clients.Source(), string(language)+"/palestra", "palestra")
	case recipe.JavaScript:
		copyFolder(files, clients.Source(), "js/palestra", "palestra")
		files[packageJSONName] = []byte(packageJSON)
	case recipe.Java:
		copyFolder(files, clients.Source(), "java/src/main/java/palestra", "palestra")
	case recipe.Go:
		copyFolder(files, clients.Source(), "go", "palestra/clients/go")
		copyFolder(files, referee.AgentSource(), ".", "palestra/referee")
		files[goModName] = GoMod("agent")
		files["palestra/go.mod"] = []byte(sdkGoMod)
	}
	return files
}

// GoMod returns the go.mod of a module that has the SDK in its folder palestra.
func GoMod(module string) []byte { return fmt.Appendf(nil, goMod, module) }

// copyFolder adds an embedded folder to files, without its tests and starters.
func copyFolder(files map[string][]byte, source fs.FS, from, to string) {
	folder, _ := fs.Sub(source, from) // embedded files can always be read
	_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "starters":
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
			files[path.Join(to, name)], err = fs.ReadFile(folder, name)
		}
		return err
	})
}
