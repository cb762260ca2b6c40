package viewer

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// sharedPrefix begins the name by which a game's module imports a shared one.
// services/tsconfig.json tells the type checker the same.
const sharedPrefix = "viewer/"

//go:embed scripts/*.js
var sharedScripts embed.FS

// The modules may import and export in these two ways only, each on one line.
var (
	importLine = regexp.MustCompile(`^import (\{[\w\s,]+\}) from "([^"]+)";`)
	exportLine = regexp.MustCompile(`^export (?:const|class|function|async function) (\w+)`)
)

// bundle joins one of a game's ES modules, and all that it imports, into one script. A
// page that is one file cannot import, and this spares Palestra a build step.
func bundle(gameFiles fs.FS, entry string) (string, error) {
	b := bundler{gameFiles: gameFiles, added: map[string]bool{}}
	b.script.WriteString("const modules = {};\n")
	err := b.add(entry)
	return b.script.String(), err
}

type bundler struct {
	gameFiles fs.FS
	added     map[string]bool
	script    strings.Builder
}

// add writes a module to the script, after the modules that it imports.
func (b *bundler) add(name string) error {
	if b.added[name] {
		return nil
	}
	b.added[name] = true
	source, err := b.read(name)
	if err != nil {
		return err
	}
	var code strings.Builder
	var exports []string
	for line := range strings.Lines(string(source)) {
		if found := importLine.FindStringSubmatch(line); found != nil {
			imported := found[2]
			if !strings.HasPrefix(imported, sharedPrefix) {
				imported = path.Join(path.Dir(name), imported)
			}
			if err := b.add(imported); err != nil {
				return err
			}
			line = fmt.Sprintf("const %s = modules[%q];\n", found[1], imported)
		} else if found := exportLine.FindStringSubmatch(line); found != nil {
			exports = append(exports, found[1])
			line = strings.TrimPrefix(line, "export ")
		}
		code.WriteString(line)
	}
	fmt.Fprintf(&b.script, "modules[%q] = (() => {\n%s\nreturn { %s };\n})();\n",
		name, code.String(), strings.Join(exports, ", "))
	return nil
}

func (b *bundler) read(name string) ([]byte, error) {
	if shared, ok := strings.CutPrefix(name, sharedPrefix); ok {
		return sharedScripts.ReadFile("scripts/" + shared)
	}
	return fs.ReadFile(b.gameFiles, name)
}
