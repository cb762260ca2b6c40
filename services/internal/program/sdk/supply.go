package sdk

import (
	"bytes"
	"path"
	"slices"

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
		}
	}
	missing := map[string][]byte{}
	for name, data := range files {
		if name = path.Join(folder, name); !slices.Contains(r.Files, name) {
			missing[name] = data
		}
	}
	return missing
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
