package sdk

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// Missing returns the files to add to a program that uses the SDK and has no copy of it. They
// go beside its main file, and replace none of its own. Any other program gets none.
func Missing(b *bundle.Bundle, r recipe.Recipe) map[string][]byte {
	if !recipe.LacksSDK(b, r) {
		return nil
	}
	folder := path.Dir(r.Main)
	files := Files(r.Language)
	switch r.Language {
	case recipe.JavaScript:
		if _, found := nearest(r.Files, folder, packageJSONName); found {
			delete(files, packageJSONName)
			files["palestra/"+packageJSONName] = []byte(packageJSON) // its own may not say "module"
		}
	case recipe.Go:
		if module, found := nearest(r.Files, folder, goModName); found {
			if text, _ := b.File(module); !bytes.Contains(text, []byte("./palestra")) {
				return nil // it takes the SDK from somewhere else
			}
			folder = path.Dir(module)
		} else if name := moduleName(b, r); name != "" {
			files[goModName] = GoMod(name)
		}
	}
	missing := map[string][]byte{}
	for name, data := range files {
		name = path.Join(folder, name)
		if !slices.Contains(r.Files, name) {
			missing[name] = data
		}
	}
	return missing
}

// goImport matches a line that has only an import's path, with any keyword or name before it.
var goImport = regexp.MustCompile(`(?m)^\s*(?:import\s+)?(?:[\w.]+\s+)?"([\w./~-]+)"\s*$`)

// moduleName returns the name that a Go program with no go.mod gives its module when it imports
// its own packages, as "game" in "game/rules". It is empty if the program imports none.
func moduleName(b *bundle.Bundle, r recipe.Recipe) string {
	packages := map[string]bool{} // by their paths from the main file's folder
	for _, name := range r.Files {
		if recipe.LanguageOf(name) == recipe.Go {
			packages[strings.TrimPrefix(path.Dir(name), path.Dir(r.Main)+"/")] = true
		}
	}
	for _, name := range r.Sources {
		source, _ := b.File(name)
		for _, match := range goImport.FindAllSubmatch(source, -1) {
			if module := trimPackage(string(match[1]), packages); module != "" {
				return module
			}
		}
	}
	return ""
}

// trimPackage returns an import's path without the package at its end, or "" if it ends in none.
func trimPackage(imported string, packages map[string]bool) string {
	if strings.Contains(imported, "/palestra/clients/") {
		return "" // a program may have a folder with the name of one of the SDK's packages
	}
	for i, c := range imported {
		if c == '/' && packages[imported[i+1:]] {
			return imported[:i]
		}
	}
	return ""
}

// nearest returns the file with a name in a folder, or else in the closest folder above it.
func nearest(files []string, folder, name string) (string, bool) {
	if file := path.Join(folder, name); slices.Contains(files, file) {
		return file, true
	}
	if folder == "." {
		return "", false
	}
	return nearest(files, path.Dir(folder), name)
}
