package build

import (
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sdk"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// This file gives a submission its environment, and tells it what that has.

// Environment is what a submission may use besides its own files and the runtimes.
type Environment struct {
	// Name is that of an installation, and Dir is where this machine has it. Either may be empty.
	Name string
	Dir  toolchain.Dir
	// PythonPackages must import, and Programs must be on the PATH.
	PythonPackages, Programs []string
	// Files are put in the submission's folder, by path.
	Files map[string][]byte
}

// addFiles chooses the files that the agent gets besides its own: those of its environment, a
// game's rules, and the SDK. None takes the place of one of its own.
func (p *project) addFiles() {
	p.added = map[string][]byte{}
	taken := map[string]bool{} // by path, and true for a file
	take := func(name string) {
		taken[name] = true
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			taken[folder] = false
		}
	}
	add := func(folder string, files map[string][]byte) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if target := path.Join(folder, name); isFree(taken, target) {
				take(target)
				p.added[target] = files[name]
			}
		}
	}
	for _, name := range p.Recipe.Files {
		take(name)
	}
	add(p.startFolder(), p.Environment.Files)
	add(path.Dir(p.Recipe.Main), p.Rules) // before the SDK, since Go's rules bring their go.mod
	add(".", sdk.Missing(p.Bundle, p.Recipe))
}

// isFree reports whether a file can be written: nothing has its path, and no file is above it.
func isFree(taken map[string]bool, name string) bool {
	if _, exists := taken[name]; exists {
		return false
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if taken[folder] {
			return false
		}
	}
	return true
}

// startFolder returns the agent's current folder when it starts, as a path within its own.
func (p *project) startFolder() string {
	if p.Recipe.Protocol == recipe.Controller {
		return path.Dir(p.Recipe.Main)
	}
	return "."
}

// importScript imports its arguments. With none, it prints the packages that are installed.
const importScript = `
import importlib, importlib.metadata, sys
for name in sys.argv[1:]:
    try:
        importlib.import_module(name)
    except Exception as error:
        sys.exit(f"{sys.executable} cannot import {name} ({' '.join(str(error).split())[:200]})")
if not sys.argv[1:]:
    names = {d.metadata["Name"] or "pip" for d in importlib.metadata.distributions()}
    print("\n" + " ".join(sorted(names - {"pip", "setuptools", "wheel"})))
`

// Try returns an error if this machine cannot give a request's environment. It needs no agent in the
// request, and runs none. It returns the Python packages that submissions may import.
func (b *Builder) Try(ctx context.Context, request Request) (packages []string, err error) {
	e := request.Environment
	listed := len(e.PythonPackages)+len(e.Programs) > 0
	switch {
	case e.Name == "" && !listed:
		return nil, nil
	case e.Dir == "" && !listed:
		const format = "this machine has no environment called %s: give its folder with --environment %[1]s=DIR"
		return nil, fmt.Errorf(format, e.Name)
	}

	b.trying.Lock()
	defer b.trying.Unlock()
	key := digest(e.Dir, e.PythonPackages, e.Programs, request.Toolchains, request.Confinement != nil)
	if packages, passed := b.tried[key]; passed {
		return packages, nil
	}
	if packages, err = b.try(ctx, request); err != nil {
		return nil, fmt.Errorf("%w: %s", err, e.fix())
	}
	b.tried[key] = packages
	return packages, nil
}

func (b *Builder) try(ctx context.Context, request Request) ([]string, error) {
	e := request.Environment
	request.Recipe = recipe.Recipe{}
	if len(e.PythonPackages) > 0 || e.Dir.Has(toolchain.Python) {
		request.Recipe.Needs = []recipe.Runtime{"python"}
	}
	p, err := b.withTools(request)
	if err != nil {
		return nil, err
	}
	if len(e.Programs) > 0 {
		missing, err := p.findMissing(ctx, e.Programs)
		if err != nil {
			return nil, err
		}
		if missing != "" {
			return nil, fmt.Errorf("submissions cannot run the program %s", missing)
		}
	}
	python, usesPython := p.tools[toolchain.Python]
	if !usesPython {
		return nil, nil
	}
	output, err := p.probe(ctx, slices.Concat([]string{python.Path, "-c", importScript}, e.PythonPackages))
	if err != nil || len(e.PythonPackages) > 0 {
		return e.PythonPackages, err
	}
	return strings.Fields(output[strings.LastIndex(output, "\n")+1:]), nil
}

// fix says how to get what an environment lacks.
func (e Environment) fix() string {
	switch {
	case e.Dir != "":
		return fmt.Sprintf("install it in the environment %s, which is %s", e.Name, e.Dir)
	case e.Name != "":
		return fmt.Sprintf("install it, or give the folder of the environment with --environment %s=DIR", e.Name)
	}
	return "install it where the sandbox can read it, or name an environment that has it"
}

var (
	missingModule = regexp.MustCompile(`No module named '([\w.]+)'`)
	missingJar    = regexp.MustCompile(`error: package ([\w.]+) does not exist`)
)

// ImportAdvice says what a submission may import, if its failure was to import something else.
// Otherwise it returns "".
func (w *Workspace) ImportAdvice(cause string) string { return w.project.importAdvice(cause) }

func (p *project) importAdvice(cause string) string {
	var missing string
	var allowed []string
	switch module, jar := missingModule.FindStringSubmatch(cause), missingJar.FindStringSubmatch(cause); {
	case !p.Submitted:
		return ""
	case module != nil:
		missing = module[1]
		allowed = slices.Concat(p.packages, p.Environment.pythonModules())
	case jar != nil:
		missing = jar[1]
		allowed = p.Environment.jars()
	default:
		return ""
	}
	const maxListBytes = 400
	list := english.WordSeries(append([]string{"the standard library", "the SDK"}, allowed...), "and")
	return fmt.Sprintf("%.100s is not among the submission's files, and all else that it may import is %s",
		missing, plain.Line(list, maxListBytes))
}

// pythonModules returns the names by which Python imports the supplied files.
func (e Environment) pythonModules() (names []string) {
	for name := range e.Files {
		if path.Ext(name) == ".py" {
			top, _, _ := strings.Cut(name, "/")
			names = append(names, strings.TrimSuffix(top, ".py"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// jars returns the names of the supplied jars.
func (e Environment) jars() (names []string) {
	for name := range e.Files {
		if path.Ext(name) == ".jar" {
			names = append(names, path.Base(name))
		}
	}
	slices.Sort(names)
	return names
}
