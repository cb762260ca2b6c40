package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// adapterSum returns a hash of the code of the recipe's adapter, or "" if it has none.
func (p *project) adapterSum() string {
	if p.Recipe.Adapter == nil {
		return ""
	}
	return digest(fmt.Sprintf("%s", p.Recipe.Adapter.Library()))
}

// buildWithAdapter builds a submission that was written for a course's engine, and links
// it with the adapter's library.
func (p *project) buildWithAdapter(ctx context.Context, folder string) error {
	adapter := p.Recipe.Adapter
	compiler := p.tools[toolchain.CXX]
	library, err := p.copyShared(ctx, digest(p.adapterSum(), compiler), func(folder string) (launch.Job, error) {
		job := p.job(folder)
		job.Args = []string{compiler.Path, "-std=c++17", "-O2", "-c", recipe.LibrarySource}
		return job, writeFiles(folder, adapter.Library())
	})
	if err != nil {
		return err
	}
	defer removeFolder(library)

	layout := adapter.LayOut(p.Recipe, p.files(), compiler)
	if err := writeFiles(folder, layout.Files); err != nil {
		return err
	}
	job := p.job(folder)
	job.Build = true
	// The sandbox's user can enter only the folders that it may write. This copy is private.
	job.Write = append(job.Write, library.Path)
	object := filepath.Join(library.Path, strings.TrimSuffix(recipe.LibrarySource, ".cpp")+".o")
	job.Args = slices.Concat(
		[]string{compiler.Path},
		layout.Options,
		[]string{"-o", executableName, "-I", library.Path, object, "-x", "c++"},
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
