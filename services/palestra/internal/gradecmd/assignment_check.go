package gradecmd

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/grading/preview"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

type assignmentCheckCommand struct {
	Assignment string   `arg:"" default:"." help:"The assignment's folder, or its assignment.yaml."`
	Agent      []string `sep:"none" placeholder:"BUILT-IN" help:"Grade this built-in agent in place of the usual ones. Give it again for more."`
	NoPlay     bool     `help:"Only look for mistakes."`
	Students   int      `default:"100" help:"The size of the class."`
	Cores      int      `placeholder:"N" help:"The cores that will grade it. Default: this machine's."`
	JSON       bool     `help:"Print the findings as JSON."`

	Sandbox flags.Sandbox `embed:"" group:"Sandbox"`
}

func (assignmentCheckCommand) Help() string {
	return `To see what your own solution gets, run: palestra grade ASSIGNMENT SOLUTION --hidden

Example:
  palestra assignment check p2 --students 200`
}

// Validate is called by the parser.
func (k *assignmentCheckCommand) Validate() error {
	if k.Students < 1 || k.Students > download.MaxEntries || k.Cores < 0 {
		return errors.New("--students and --cores must be the size of a class and of a machine")
	}
	return nil
}

func (k *assignmentCheckCommand) Run(ctx context.Context, c *console.Console) error {
	a, err := local.ReadAssignment(c, k.Assignment)
	if err != nil {
		return err
	}
	t := preview.Request{Assignment: a, Agents: k.Agent, Students: k.Students, Cores: k.Cores, Now: time.Now}
	if t.Cores == 0 {
		t.Cores = runtime.GOMAXPROCS(0)
	}
	if k.NoPlay {
		t.Agents = nil
	} else if len(t.Agents) == 0 {
		t.Agents = a.Kind.Info().SampleAgents
	}

	job := &offline.Job{Assignment: a}
	closeFolder, err := job.UseFolder("")
	if err != nil {
		return err
	}
	defer closeFolder()
	box := sandbox.New(preview.SandboxConfig(k.Sandbox.SandboxConfig()))
	stop, err := gradeLocally(ctx, c, job, box)
	if err != nil {
		return err
	}
	defer stop()
	if err := job.KeepOwnAgents(); err != nil {
		return err
	}

	progress := console.NewStages(c)
	findings, err := t.Run(ctx, job.Grader, runtime.GOMAXPROCS(0), progress.Show)
	progress.Finish()
	if err != nil {
		return err
	}
	if k.JSON {
		return c.PrintJSON(findings)
	}
	return c.Print(findings.String())
}
