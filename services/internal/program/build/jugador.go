package build

import (
	"context"
	"embed"
	"errors"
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
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// adapter stands in for the Belkan course's engine: its headers, and a main program.
//
//go:embed jugador
var adapter embed.FS

func adapterFiles() map[string][]byte {
	files := map[string][]byte{}
	_ = fs.WalkDir(adapter, "jugador", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := adapter.ReadFile(name); err == nil { // it is not a folder
			files[strings.TrimPrefix(name, "jugador/")] = data
		}
		return nil
	})
	// The SDK's crash handler is embedded, so it can always be read.
	files["palestra_crash.hpp"], _ = fs.ReadFile(clients.Source(), "cpp/palestra/detail/crash.hpp")
	return files
}

func adapterSum() string { return digest(fmt.Sprintf("%s", adapterFiles())) }

// buildJugador builds a submission as the course does, in C++11 and unoptimised: many
// have functions without a return, which crash otherwise. Its line tables let a crash name its place.
func (p *project) buildJugador(ctx context.Context, folder string) error {
	compiler := p.tools[toolchain.CXX]
	return p.withKit(ctx, digest(adapterSum(), compiler), func(kit string) (launch.Job, error) {
		job := p.job(kit)
		job.Args = []string{compiler.Path, "-std=c++17", "-O2", "-c", "adapter.cpp"}
		return job, writeFiles(kit, adapterFiles())
	}, func(kit string) error {
		files, sources := p.layOutJugador()
		if err := writeFiles(folder, files); err != nil {
			return err
		}
		job := p.job(folder)
		job.Build = true
		// The copy is this build's own. The sandbox's user is given only folders that it may write.
		job.Write = append(job.Write, kit)
		job.Args = slices.Concat(
			[]string{compiler.Path, "-std=c++11", "-g1", "-w", "-pthread", "-pipe", "-o", built, "-I", kit, "-idirafter", recipe.PlayerFolder},
			fallOffTheEnd(compiler), []string{filepath.Join(kit, "adapter.o"), "-x", "c++"}, sources)
		return explainEdition(p.await(ctx, job, p.BuildTime))
	})
}

// fallOffTheEnd returns the option without which newer compilers turn a missing return
// into a crash even when they do not optimise.
func fallOffTheEnd(compiler toolchain.Runtime) []string {
	const firstTrappingGCC = 13
	name := filepath.Base(compiler.Path)
	if strings.Contains(name, "clang") || runtime.GOOS == "darwin" {
		return []string{"-fno-strict-return"}
	}
	major, _, _ := strings.Cut(compiler.Version, ".")
	if n, _ := strconv.Atoi(major); n >= firstTrappingGCC {
		return []string{"-fno-unreachable-traps"}
	}
	return nil
}

// layOutJugador puts the submission's folder where its includes expect it, and returns
// the files and those of them to compile. The rest of an engine is left behind.
func (p *project) layOutJugador() (files map[string][]byte, sources []string) {
	home := strings.TrimPrefix(path.Dir(p.Recipe.Main)+"/", "./")
	place := func(name string) string { return recipe.PlayerFolder + "/" + strings.TrimPrefix(name, home) }
	files = map[string][]byte{}
	for name, data := range p.files() {
		engine := slices.Contains([]string{"comportamiento", "entidad"}, bundle.Stem(name))
		if strings.HasPrefix(name, home) && !engine {
			files[place(name)] = data
		}
	}
	aliasIncludes(files)

	// Sharing the player's unit spares the compiler a second pass over its headers.
	main := place(p.Recipe.Main)
	files[main] = slices.Concat(files[main], []byte("\n\n#include <bridge.inc>\n"))
	for _, name := range p.Recipe.Sources {
		sources = append(sources, place(name))
	}
	return files, sources
}

// aliasIncludes makes an include find its file under the name that it really has: in
// other letter case, as Windows and macOS allow, or as "jugador (1).hpp".
func aliasIncludes(files map[string][]byte) {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		for _, include := range recipe.Includes(string(files[name])) {
			wanted := path.Join(path.Dir(name), include)
			same := func(other string) bool { return strings.EqualFold(other, wanted) }
			i := slices.IndexFunc(names, same)
			if i < 0 && strings.EqualFold(wanted, recipe.PlayerFolder+"/jugador.hpp") {
				i = slices.IndexFunc(names, func(other string) bool {
					return strings.Contains(bundle.Stem(other), "jugador") && strings.HasPrefix(strings.ToLower(path.Ext(other)), ".h")
				})
			}
			if i >= 0 && files[wanted] == nil {
				files[wanted] = files[names[i]]
			}
		}
	}
}

var laterName = regexp.MustCompile(`error: .*(?:‘|')(act(?:WALK|RUN|WHEREIS|CLB_\w+|SON_\w+|TURN_[SB][LR]|CALL_\w+)|bateria|energia|nivel|sentido|rumbo|pos[FC]|destino[FC]?|agentes|cota|mapaConPlan|mapaCotas)(?:’|')`)

// explainEdition says why a submission of a later year's course does not compile.
func explainEdition(err error) error {
	if failure, ok := errors.AsType[*Failure](err); ok {
		if match := laterName.FindStringSubmatch(failure.Log); match != nil {
			failure.Cause = fmt.Sprintf("it uses %s, so it seems to be for a later edition of Belkan than that of 2016/17; %s", match[1], failure.Cause)
		}
	}
	return err
}
