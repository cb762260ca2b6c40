package jugador

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/clients"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

//go:embed engine
var engine embed.FS

// Library implements recipe.Adapter.
func (Adapter) Library() map[string][]byte {
	// All of these files are embedded, so they can always be read.
	files := map[string][]byte{}
	_ = fs.WalkDir(engine, "engine", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[strings.TrimPrefix(name, "engine/")], _ = engine.ReadFile(name)
		}
		return nil
	})
	files["palestra_crash.hpp"], _ = fs.ReadFile(clients.Source(), "cpp/palestra/detail/crash.hpp")
	return files
}

// LayOut implements recipe.Adapter. It puts the player's folder where its includes expect
// it, and leaves out the rest of an engine that came with it.
func (Adapter) LayOut(r recipe.Recipe, files map[string][]byte, compiler toolchain.Installation) recipe.Layout {
	folder := strings.TrimPrefix(path.Dir(r.Main)+"/", "./")
	newPath := func(name string) string { return playerFolder + "/" + strings.TrimPrefix(name, folder) }

	layout := recipe.Layout{Files: map[string][]byte{}, Options: compilerOptions(compiler)}
	for name, data := range files {
		inLibrary := slices.Contains([]string{"comportamiento", "entidad"}, bundle.Stem(name))
		if strings.HasPrefix(name, folder) && !inLibrary {
			layout.Files[newPath(name)] = data
		}
	}
	aliasIncludes(layout.Files)

	// The bridge is compiled as part of the player, so that its headers are parsed only once.
	main := newPath(r.Main)
	layout.Files[main] = slices.Concat(layout.Files[main], []byte("\n\n#include <bridge.inc>\n"))
	for _, name := range r.Sources {
		layout.Sources = append(layout.Sources, newPath(name))
	}
	return layout
}

// compilerOptions builds a player as the course does, in C++11 and unoptimised. Many players
// have functions without a return statement, which would crash otherwise. The line tables
// of -g1 let a crash name its place.
func compilerOptions(compiler toolchain.Installation) []string {
	options := []string{"-std=c++11", "-g1", "-w", "-pthread", "-pipe", "-idirafter", playerFolder}

	// Newer compilers turn a missing return into a crash even when they do not optimise.
	if strings.Contains(filepath.Base(compiler.Path), "clang") || runtime.GOOS == "darwin" {
		return append(options, "-fno-strict-return")
	}
	const firstTrappingGCC = 13
	major, _, _ := strings.Cut(compiler.Version, ".")
	if n, _ := strconv.Atoi(major); n >= firstTrappingGCC {
		return append(options, "-fno-unreachable-traps")
	}
	return options
}

// aliasIncludes copies a file to the name by which it is included, if its own name differs.
// It may be in another letter case, as Windows and macOS allow, or be "jugador (1).hpp".
func aliasIncludes(files map[string][]byte) {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		for _, include := range recipe.Includes(string(files[name])) {
			wanted := path.Join(path.Dir(name), include)
			i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, wanted) })
			if i < 0 && strings.EqualFold(wanted, playerFolder+"/jugador.hpp") {
				i = slices.IndexFunc(names, isPlayerHeader)
			}
			if i >= 0 && files[wanted] == nil {
				files[wanted] = files[names[i]]
			}
		}
	}
}

func isPlayerHeader(name string) bool {
	return strings.Contains(bundle.Stem(name), playerStem) && strings.HasPrefix(strings.ToLower(path.Ext(name)), ".h")
}

// laterName matches a compiler's error about a name that only later editions of the course have.
var laterName = regexp.MustCompile(`error: .*(?:‘|')(` +
	`act(?:WALK|RUN|WHEREIS|CLB_\w+|SON_\w+|TURN_[SB][LR]|CALL_\w+)|` +
	`bateria|energia|nivel|sentido|rumbo|pos[FC]|destino[FC]?|agentes|cota|mapaConPlan|mapaCotas` +
	`)(?:’|')`)

// Explain implements recipe.Adapter. It recognises a player for a later edition.
func (Adapter) Explain(log string) string {
	match := laterName.FindStringSubmatch(log)
	if match == nil {
		return ""
	}
	return fmt.Sprintf("it uses %s, so it seems to be for a later edition of Belkan than that of 2016/17", match[1])
}
