package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/palestra-arena/palestra/services/internal/program/launch"
)

// Debugging asks for a build that shows an agent's bugs, and is slower for it.
type Debugging struct {
	// Symbols turns optimisation off, and keeps all that a debugger needs.
	Symbols bool
	// Sanitize builds C++ with the address and undefined-behaviour sanitizers.
	Sanitize bool
}

// cxxOptions returns options that override those of an ordinary C++ build, so they must come later.
func (d Debugging) cxxOptions() (options []string) {
	if d.Sanitize {
		options = []string{
			"-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS",
		}
	} else if d.Symbols {
		options = []string{"-O0", "-g"}
	}
	return options
}

// runVariables returns the environment variables of a program that was built this way.
func (d Debugging) runVariables() []string {
	if !d.Sanitize {
		return nil
	}
	// A leak harms no match, and the search for leaks fails under a debugger.
	return []string{"ASAN_OPTIONS=detect_leaks=0:print_legend=0", "UBSAN_OPTIONS=print_stacktrace=1"}
}

// BuildIn builds an agent in an empty folder, with no cache, and returns how to start it. The
// folder is an absolute path. It keeps a copy of the sources, which is where a debugger looks.
func (b *Builder) BuildIn(ctx context.Context, request Request, folder string) (launch.Job, error) {
	p, err := b.newProject(ctx, request)
	if err != nil {
		return launch.Job{}, err
	}
	if p.needsBuild() {
		err = p.buildAndCheck(ctx, folder)
	} else {
		err = p.unpack(folder)
	}
	job := p.runJob(folder)
	if err != nil || len(job.Args) == 0 || filepath.Base(job.Args[0]) != executableName {
		return job, err
	}
	// People look for a program with an ordinary name. The agent's own files may have taken it.
	visible := filepath.Join(folder, "agent")
	if runtime.GOOS == "windows" {
		visible += ".exe"
	}
	if _, err := os.Lstat(visible); !errors.Is(err, os.ErrNotExist) {
		return job, nil
	}
	err = os.Rename(job.Args[0], visible)
	job.Args[0] = visible
	return job, err
}
