package agentcmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

type agentBuildCommand struct {
	Agent    string `arg:"" help:"The agent's folder, archive or source file."`
	Dir      string `arg:"" help:"A new folder for the program and a copy of its sources."`
	Sanitize bool   `help:"Build C++ with the address and undefined-behaviour sanitizers."`
}

func (agentBuildCommand) Help() string {
	return `It builds the agent as a match would, but with no optimisation and with all that a debugger
needs. It prints the command that starts the program. An agent that uses an SDK or a course's
interface then plays a match with no clock, and passes its arguments to palestra play.

Example:
  palestra agent build ./my-agent debug
  gdb debug/agent`
}

func (a *agentBuildCommand) Run(ctx context.Context, c *console.Console) error {
	config, err := local.SeatConfig(c)
	if err != nil {
		return err
	}
	config.Debugging = build.Debugging{Symbols: true, Sanitize: a.Sanitize}
	host := seat.NewHost(config)
	defer host.Close()
	address := seat.Address{Kind: seat.Path, Target: a.Agent}
	if _, err := host.Recipe(address, ""); err != nil {
		return console.BadInput(err)
	}
	folder, err := newFolder(a.Dir)
	if err != nil {
		return err
	}

	job, err := host.BuildIn(ctx, address, folder)
	if err != nil {
		if failure, ok := errors.AsType[*build.Failure](err); ok {
			c.Say("%s", strings.TrimSpace(failure.Log))
		}
		return errors.Join(err, os.RemoveAll(folder))
	}
	return c.Print(fmt.Sprintf("The agent is built in %s. Start it there, in your debugger, with:\n  %s\n",
		a.Dir, commandLine(job, folder)))
}

// newFolder makes a folder that must not exist yet, and returns its absolute path.
func newFolder(dir string) (string, error) {
	folder, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
		return "", console.BadInput(fmt.Errorf("%s is in the way: remove it, or choose a new folder", dir))
	}
	return folder, os.MkdirAll(folder, 0o777)
}

// commandLine returns a job as a shell's command, with its paths relative to a folder.
func commandLine(job launch.Job, folder string) string {
	if job.Line != "" {
		return job.Line
	}
	words := make([]string, len(job.Args))
	for i, arg := range job.Args {
		words[i] = console.ShellWord(strings.ReplaceAll(arg, folder, "."))
	}
	return strings.Join(words, " ")
}
