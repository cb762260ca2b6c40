// Package gradecmd has `palestra grade` and the `palestra assignment` commands, which need no
// hosted course.
package gradecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// Grade is `palestra grade`.
type Grade struct {
	Assignment  string `arg:"" help:"The assignment's folder, or its assignment.yaml."`
	Submissions string `arg:"" help:"One submission, a folder of them, or Moodle's or Canvas's download."`

	Out      string `placeholder:"DIR" help:"Where to write marks and reports. A class needs it. Give it again to resume."`
	As       string `enum:"auto,one,class" default:"auto" placeholder:"KIND" help:"Take SUBMISSIONS for one or for a class, whatever it looks like."`
	Hidden   bool   `help:"Grade one submission on the hidden cases too, as a class always is."`
	Parallel int    `placeholder:"N" help:"Matches at once. Default: as many as there are cores for."`
	JSON     bool   `help:"Print the marks as JSON, as in grades.json."`

	Roster       []string                `group:"A class" placeholder:"FILE" sep:"none" help:"A class list, Moodle's grading worksheet, or Canvas's gradebook export. Repeat it to add Canvas's group roster."`
	Column       map[roster.Field]string `group:"A class" placeholder:"FIELD=HEADER" help:"The roster's header for a field, as in email=Courriel."`
	CanvasColumn string                  `group:"A class" placeholder:"TITLE" help:"The Canvas assignment to fill in. Default: the one with this assignment's name."`
	Overrides    string                  `group:"A class" placeholder:"FILE" help:"Your corrections and late penalties."`
	ApplyLate    bool                    `group:"A class" help:"Apply the late policy to the lateness that Moodle's worksheet gives."`

	Format   string `group:"Other graders" enum:"none,gradescope,classroom50,junit" default:"none" placeholder:"FORMAT" help:"Also write the result file of gradescope, classroom50 or junit. Without --out, print it."`
	Metadata string `group:"Other graders" placeholder:"FILE" help:"Gradescope's submission_metadata.json, for the late penalty."`

	Sandbox flags.Sandbox `embed:"" group:"Sandbox"`
	Remote  flags.Remote  `embed:"" group:"On a server's workers"`
}

// Help returns the details and examples for --help.
func (Grade) Help() string {
	return `One submission is a student's own check, on the visible cases.
Run again with the same --out, grading plays only the matches that are missing or that a change affects.

Examples:
  palestra grade ./assignment ./my-agent
  palestra grade ./assignment moodle-download.zip --roster worksheet.csv --out marks`
}

// Validate is called by the parser.
func (g *Grade) Validate() error {
	// A script may pass an empty --roster to mean none.
	g.Roster = slices.DeleteFunc(g.Roster, func(path string) bool { return path == "" })
	switch {
	case g.Parallel < 0 || g.Parallel > batch.MaxParallel:
		return fmt.Errorf("--parallel must be from 1 to %d", batch.MaxParallel)
	case len(g.Roster) == 0 && len(g.Column) > 0:
		return errors.New("--column needs a --roster")
	case g.Metadata != "" && g.Format != "gradescope":
		return errors.New("--metadata needs --format gradescope")
	}
	return nil
}

// Run grades the submissions.
func (g *Grade) Run(ctx context.Context, c *console.Console) error {
	a, err := local.ReadAssignment(c, g.Assignment)
	if err != nil {
		return err
	}
	submissions, err := download.Open(a.Games, g.Submissions, g.submissionsKind())
	if err != nil {
		return console.BadInput(err)
	}
	defer submissions.Close()
	request := g.request(a, submissions)
	if request.SkipsHidden() {
		c.Say("This is one submission, so only the visible cases are played. --hidden plays them all.")
	}
	job, err := request.NewJob()
	if err != nil {
		return console.BadInput(err)
	}
	closeFolder, err := job.UseFolder(g.Out)
	if err != nil && g.Out != "" {
		return console.BadInput(err)
	}
	if err != nil {
		return err
	}
	defer closeFolder()
	stop, err := g.setGrader(ctx, c, request, job)
	if err != nil {
		return err
	}
	defer stop()

	if request.IsClass() {
		c.Say("Grading %s", job.Describe())
	}
	progress := console.NewStages(c)
	job.Progress = progress.Show
	outcome, err := job.Run(ctx)
	progress.Finish()
	if err != nil {
		return err
	}
	if request.IsClass() {
		return g.printClass(c, job, outcome)
	}
	return g.printOne(c, job, outcome)
}

// submissionsKind returns the kind that --as gives. An empty one lets the files decide.
func (g *Grade) submissionsKind() download.Kind {
	if g.As == "auto" {
		return ""
	}
	return download.Kind(g.As)
}

func (g *Grade) request(a *assignment.Assignment, submissions *download.Download) offline.Request {
	return offline.Request{
		Assignment:      a,
		AssignmentPath:  g.Assignment,
		Submissions:     submissions,
		SubmissionsPath: g.Submissions,
		Out:             g.Out,
		Hidden:          g.Hidden,
		Rosters:         g.Roster,
		Overrides:       g.Overrides,
		RosterColumns:   g.Column,
		CanvasColumn:    g.CanvasColumn,
		ApplyLate:       g.ApplyLate,
		Format:          g.Format,
		Metadata:        g.Metadata,
		BuiltInSource:   agentservice.Source(),
	}
}

// setGrader has the job's matches played on the server, if one is named, or else here.
func (g *Grade) setGrader(
	ctx context.Context, c *console.Console, request offline.Request, job *offline.Job,
) (stop func(), err error) {
	if g.Remote.Server != "" {
		job.Cores = cmp.Or(g.Parallel, remote.Parallel)
		return gradeRemotely(ctx, c, job, g.Remote)
	}
	job.Cores = cmp.Or(g.Parallel, runtime.GOMAXPROCS(0))
	box := sandbox.New(request.SandboxConfig(g.Sandbox.SandboxConfig()))
	if _, err := box.Level(); err != nil {
		return nil, err
	}
	return gradeLocally(ctx, c, job, box)
}
