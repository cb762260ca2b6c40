package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/process"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// This file tells a failure that the machine caused from one that the agent did. What an agent
// prints is never proof, since it may print anything: each verdict rests on a check of the machine.

// probeTime bounds a question to the machine, such as the search for missing programs.
const probeTime = 5 * time.Minute

// Crash is how an agent's program failed in a match.
type Crash struct {
	Cause, Log string
	// Moved is whether the agent had made a move by then.
	Moved bool
}

// CheckEnvironment returns an error if a crash may be due to this machine: a runtime is older than
// the SDK needs, or the agent could not start because a program that it calls is missing. It may be
// called after Close.
func (w *Workspace) CheckEnvironment(ctx context.Context, crash Crash) error {
	if err := w.project.checkVersions(); err != nil {
		return fmt.Errorf("%w (the agent failed on it: %s)", err, crash.Cause)
	}
	if crash.Moved {
		return nil
	}
	return w.project.checkPrograms(ctx, crash.Cause+"\n"+crash.Log, w.ownNames)
}

// buildAndCheck is build, but a failure that may be due to this machine is an error and no *Failure.
func (p *project) buildAndCheck(ctx context.Context, folder string) error {
	err := p.build(ctx, folder)
	failure, failed := errors.AsType[*Failure](err)
	if !failed {
		return err
	}
	for _, tooOld := range []error{p.checkVersions(), p.checkGoModule()} {
		if tooOld != nil {
			return fmt.Errorf("%w (the agent failed on it: %s)", tooOld, failure.Cause)
		}
	}
	if err := p.checkPrograms(ctx, failure.exit+"\n"+failure.Log, namesIn(folder)); err != nil {
		return err
	}
	if advice := p.importAdvice(failure.Cause); advice != "" {
		failure.Cause += "; " + advice
	}
	return failure
}

func (p *project) checkVersions() error {
	for _, tool := range toolchain.All() {
		if err := tool.CheckVersion(p.tools[tool]); err != nil { // a tool that is not used has no version
			return err
		}
	}
	return nil
}

var goDirective = regexp.MustCompile(`(?m)^go (1\.\d{1,3}(?:\.\d{1,3})?)\s`)

// checkGoModule returns an error if a go.mod asks for a newer Go than this machine's, as one does
// that `go mod init` wrote on a newer machine.
func (p *project) checkGoModule() error {
	installed := p.tools[toolchain.Go].Version
	for _, name := range p.Recipe.Files {
		if path.Base(name) != "go.mod" {
			continue
		}
		module, _ := p.Bundle.File(name)
		match := goDirective.FindSubmatch(module)
		if match != nil && toolchain.Older(installed, string(match[1])) {
			return fmt.Errorf("go is version %s, and the agent's go.mod asks for %s: "+
				"put a newer one first on the PATH", installed, match[1])
		}
	}
	return nil
}

// checkPrograms returns an error if a program that the agent's commands call is missing, and the
// output of a failure fits that. A program among the agent's own names is not the machine's to supply.
func (p *project) checkPrograms(ctx context.Context, output string, ownNames []string) error {
	if runtime.GOOS == "windows" { // its commands are not for a Unix shell
		return nil
	}
	suspects := slices.DeleteFunc(recipe.Programs(p.Bundle, p.Recipe), func(program string) bool {
		return slices.Contains(ownNames, program) || !saysNotFound(output, program)
	})
	if len(suspects) == 0 {
		return nil
	}
	missing, err := p.findMissing(ctx, suspects)
	if err != nil || missing == "" {
		return err
	}
	if p.Confinement == nil {
		return fmt.Errorf("the agent calls %s, which is not on the PATH: install it, or correct the name", missing)
	}
	return fmt.Errorf("the agent calls %s, which the sandbox does not have: "+
		"to allow it, install it under /usr or give its folder with --toolchain", missing)
}

// A shell exits with status 127 when it does not find a program, even if its message is thrown away.
var (
	shellNotFound = regexp.MustCompile(`exited with status 127\b`)
	notFoundLine  = regexp.MustCompile(`(?im)^.*(not found|no such file).*`)
)

// saysNotFound reports whether output could come from a missing program. Without this test, any
// failure would be excused by a program that is only optional, as in a Makefile's rule for documents.
func saysNotFound(output, program string) bool {
	named := regexp.MustCompile(`(^|[\s'‘])` + regexp.QuoteMeta(program) + `['’]?:`)
	return shellNotFound.MatchString(output) ||
		slices.ContainsFunc(notFoundLine.FindAllString(output, -1), named.MatchString)
}

// findMissing returns the first of some programs that the agent's shell would not find, or nothing.
// It runs none of the agent's code.
func (p *project) findMissing(ctx context.Context, programs []string) (string, error) {
	const script = `for program; do command -v "$program" >/dev/null || { echo "$program"; break; }; done`
	missing, err := p.probe(ctx, append([]string{"/bin/sh", "-c", script, "sh"}, programs...))
	if err != nil {
		return "", fmt.Errorf("look for the agent's programs: %w", err)
	}
	return strings.TrimSpace(missing), nil
}

// probe runs a command that sees what the agent would, but not its files. It returns the output,
// without its last newline.
func (p *project) probe(ctx context.Context, args []string) (string, error) {
	answer := new(process.Log)
	job := p.job("")
	job.Write = nil
	job.Build = true
	job.Stdout = answer
	job.Stderr = answer
	job.Args = args
	running, err := p.Launcher.Start(job)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	stopWatching := context.AfterFunc(ctx, func() { running.Stop(0) })
	defer stopWatching()
	if end := running.End(); !end.OK {
		return "", cmp.Or(end.Err, errors.New(cmp.Or(answer.LastLine(), end.Cause)))
	}
	return strings.TrimSuffix(answer.String(), "\n"), nil
}

// namesIn returns the names at the top of a folder.
func namesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // a build may have removed the folder
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
