package sdk

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// Rules are the part of an open game's program that an agent in the same language can search with.
type Rules struct {
	// Files lie beside the agent's main file.
	Files map[string][]byte
	// Import is the Python module or the Go package that has the game's Type. In Go, the type has
	// the package's name before it, as in "*rules.Board".
	Import, Type string
}

// RulesOf returns the rules in a game's program. It reports false unless the game is written on the
// Python or the Go SDK, in a way that lets another program import it.
func RulesOf(b *bundle.Bundle, r recipe.Recipe) (Rules, bool) {
	switch recipe.LanguageOf(r.Main) {
	case recipe.Python:
		return pythonRules(b, r.Main)
	case recipe.Go:
		return goRules(b, r)
	}
	return Rules{}, false
}

// UsedBy reports whether an agent's code imports the rules.
func (rules Rules) UsedBy(b *bundle.Bundle, r recipe.Recipe) bool {
	for _, name := range r.Files {
		source, _ := b.File(name)
		switch recipe.LanguageOf(name) {
		case recipe.Python:
			if bundle.Imports(source)[strings.ToLower(rules.Import)] {
				return true
			}
		case recipe.Go:
			if bytes.Contains(source, []byte(`"`+rules.Import+`"`)) {
				return true
			}
		}
	}
	return false
}

var (
	// pythonRun matches the call that starts a game. It must be indented, as it is under
	// `if __name__ == "__main__"`, or importing the file would start the game.
	pythonRun    = regexp.MustCompile(`(?m)^[ \t]+(?:\w+\.)*run\((\w+)[,)]`)
	pythonModule = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// pythonRules returns the main file and the files that it uses.
func pythonRules(b *bundle.Bundle, main string) (Rules, bool) {
	source, _ := b.File(main)
	calls := pythonRun.FindAllSubmatch(source, -1)
	if calls == nil || !bytes.Contains(source, []byte("palestra")) {
		return Rules{}, false
	}
	archive, _ := zip.NewReader(bytes.NewReader(b.Bytes()), int64(len(b.Bytes()))) // a bundle is a valid zip
	folder, _ := fs.Sub(archive, path.Dir(main))                                   // and its paths are valid
	used, err := bundle.PackProgram(folder, path.Base(main))
	if err != nil {
		return Rules{}, false
	}

	rules := Rules{Files: map[string][]byte{}, Type: string(calls[len(calls)-1][1])}
	for _, name := range used.Names() {
		if name != bundle.Settings && name != path.Base(main) && !strings.HasPrefix(name, "palestra/") {
			rules.Files[name], _ = used.File(name)
		}
	}
	rules.Import = strings.TrimSuffix(path.Base(main), path.Ext(main))
	if !pythonModule.MatchString(rules.Import) || rules.Import == "agent" {
		rules.Import = "game"
	}
	rules.Files[rules.Import+".py"] = source
	return rules, true
}

var (
	goCopy    = regexp.MustCompile(`(?m)^func \(\w+ (\*?)([A-Z]\w*)\) Copy\(\)`)
	goPackage = regexp.MustCompile(`(?m)^package (\w+)`)
	goModule  = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
)

// goRules returns the package whose type is a game that can be copied, and the module's other packages.
func goRules(b *bundle.Bundle, r recipe.Recipe) (Rules, bool) {
	module := moduleName(b, r)
	if text, found := b.File(goModName); found && goModule.Match(text) {
		module = string(goModule.FindSubmatch(text)[1])
	}
	rules := Rules{Files: map[string][]byte{goModName: GoMod(module)}}
	packages := map[string]bool{}
	for _, name := range r.Files {
		source, _ := b.File(name)
		clause := goPackage.FindSubmatch(source)
		isOwn := recipe.LanguageOf(name) == recipe.Go && !strings.HasPrefix(name, "palestra/")
		if !isOwn || clause == nil || string(clause[1]) == "main" || path.Dir(name) == "." {
			continue
		}
		packages[path.Dir(name)] = true
		if method := goCopy.FindSubmatch(source); method != nil && bytes.Contains(source, []byte(") ToAct() ")) {
			rules.Import = module + "/" + path.Dir(name)
			rules.Type = string(method[1]) + string(clause[1]) + "." + string(method[2])
		}
	}
	for _, name := range r.Files {
		if packages[path.Dir(name)] && !strings.HasSuffix(name, "_test.go") {
			rules.Files[name], _ = b.File(name)
		}
	}
	return rules, module != "" && rules.Type != ""
}
