package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sdk"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// adapterObject is the compiled main file of an adapter in C++.
const adapterObject = ".adapter.o"

// adapterFiles returns the code of the recipe's adapter, with the SDK that it may use.
func (p *project) adapterFiles() map[string][]byte {
	files := sdk.Files(p.Recipe.Language)
	maps.Copy(files, p.Recipe.Adapter.Library())
	return files
}

// layOut arranges a submission for its adapter. The added files keep their paths.
func (p *project) layOut() recipe.Layout {
	layout := p.Recipe.LayOut(p.ownFiles())
	for name, data := range p.added {
		if _, taken := layout.Files[name]; !taken {
			layout.Files[name] = data
		}
	}
	return layout
}

// unpackWithAdapter lays an adapter's code around a submission that needs no compiler.
func (p *project) unpackWithAdapter(folder string) error {
	files := p.layOut().Files
	maps.Copy(files, p.adapterFiles())
	return writeFiles(folder, files)
}

// buildWithAdapter compiles a submission that was written for a course's engine in C++, and
// links it with the adapter's main file.
func (p *project) buildWithAdapter(ctx context.Context, folder string) error {
	adapter := p.Recipe.Adapter
	compiler := p.tools[toolchain.CXX]
	code := p.adapterFiles()
	library, err := p.copyShared(ctx, digest(fmt.Sprintf("%s", code), adapter.Main, compiler),
		func(folder string) (launch.Job, error) {
			job := p.job(folder)
			job.Args = []string{
				compiler.Path,
				"-std=c++17",
				"-O2",
				"-I.",
				"-o",
				adapterObject,
				"-c",
				"./" + adapter.Main,
			}
			return job, writeFiles(folder, code)
		})
	if err != nil {
		return err
	}
	defer removeFolder(library)

	layout := p.layOut()
	if err := writeFiles(folder, layout.Files); err != nil {
		return err
	}
	job := p.job(folder)
	job.Build = true
	// The sandbox's user can enter only the folders that it may write. This copy is private.
	job.Write = append(job.Write, library.Path)
	job.Args = slices.Concat(
		[]string{compiler.Path},
		courseOptions(compiler, adapter.Options),
		p.Debugging.cxxOptions(),
		[]string{"-o", executableName, "-I", library.Path, "-idirafter", adapter.Into, "-idirafter", "."},
		[]string{filepath.Join(library.Path, adapterObject), "-x", "c++"},
		operands(layout.Sources),
	)
	err = p.runStep(ctx, job, p.BuildTime)
	if failure, ok := errors.AsType[*Failure](err); ok {
		if reason := adapter.Explain(failure.Log); reason != "" {
			failure.Cause = reason + "; " + failure.Cause
		}
	}
	return err
}

// courseOptions adds to a course's own options, which are for the GCC of its time. The line
// tables of -g1 let a crash name its place. Many submissions have a function without a return
// statement, which newer compilers turn into a crash even when they do not optimise.
func courseOptions(compiler toolchain.Installation, own []string) []string {
	options := slices.Concat([]string{"-g1", "-w", "-pipe"}, own)
	if strings.Contains(filepath.Base(compiler.Path), "clang") || runtime.GOOS == "darwin" {
		// Clang most often comes without OpenMP, and code is correct without it.
		options = slices.DeleteFunc(options, func(option string) bool { return option == "-fopenmp" })
		return append(options, "-fno-strict-return")
	}
	const firstTrappingGCC = 13
	major, _, _ := strings.Cut(compiler.Version, ".")
	if n, _ := strconv.Atoi(major); n >= firstTrappingGCC {
		return append(options, "-fno-unreachable-traps")
	}
	return options
}
