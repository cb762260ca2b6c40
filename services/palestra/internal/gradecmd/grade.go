// Package gradecmd has `palestra grade` and the `palestra assignment` commands, which need no
// hosted course.
package gradecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/grading/overrides"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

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

func (Grade) Help() string {
	return `One submission is a student's own check, on the visible cases. Run again with the same --out, grading plays only the matches that are missing or that a change affects.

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

func (g *Grade) Run(ctx context.Context, c *console.Console) error {
	a, err := local.ReadAssignment(c, g.Assignment)
	if err != nil {
		return err
	}
	work, err := download.Open(g.Submissions, download.Kind(strings.TrimPrefix(g.As, "auto")))
	if err != nil {
		return console.BadInput(err)
	}
	defer work.Close()
	one := work.Kind == download.One
	// Whoever has hidden cases is a teacher, and the code is someone else's.
	g.Sandbox.Trust = g.Sandbox.Trust || one && !a.HasHidden()
	if one && !g.Hidden && a.HasHidden() {
		a = a.Visible()
		c.Say("This is one submission, so only the visible cases are played. --hidden plays them all.")
	}
	job, err := g.prepare(a, work)
	if err != nil {
		return console.BadInput(err)
	}
	closeFolder, err := openMarkingFolder(job, g.Out)
	if err != nil {
		return err
	}
	defer closeFolder()
	stop, err := g.choosePlayer(ctx, c, job)
	if err != nil {
		return err
	}
	defer stop()

	if !one {
		c.Say("Grading %s", job.Describe())
	}
	progress := console.NewStages(c)
	job.Progress = progress.Show
	outcome, err := job.Run(ctx)
	progress.Finish()
	switch {
	case err != nil:
		return err
	case one && outcome.Errors > 0:
		return errors.New(outcome.Rows[0].Note)
	case one:
		return g.tellOne(c, job, outcome)
	}
	return g.tellClass(c, job, outcome)
}

// prepare reads all the input files, so that a mistake in one is found before any match.
func (g *Grade) prepare(a *assignment.Assignment, work *download.Download) (job *offline.Job, err error) {
	if work.Kind != download.One && g.Out == "" {
		return nil, fmt.Errorf("%s holds a class: say where its marks go with --out DIR, or pass --as one if it is one submission", g.Submissions)
	}
	if work.Kind != download.One && g.Metadata != "" {
		return nil, fmt.Errorf("--metadata is about one submission, and %s holds a class: give `late:` in --overrides, or pass --as one", g.Submissions)
	}
	var list *roster.Roster
	var corrections overrides.File
	if len(g.Roster) > 0 {
		if list, err = roster.ReadAll(g.Roster, g.Column); err != nil {
			return nil, err
		}
	}
	if g.Overrides != "" {
		if corrections, err = overrides.Read(g.Overrides, a); err != nil {
			return nil, err
		}
	}
	// These may lie among the submissions.
	work.Omit(g.Assignment, g.Overrides)
	work.Omit(g.Roster...)
	class, err := offline.NewClass(work, list, corrections)
	if err != nil {
		return nil, err
	}
	if g.ApplyLate {
		if err := class.ApplyWorksheetLateness(a.Late); err != nil {
			return nil, fmt.Errorf("--apply-late: %w", err)
		}
	}
	if g.Metadata != "" {
		by, err := handout.ReadLateness(g.Metadata)
		if err != nil {
			return nil, err
		}
		class.SetLate(by)
	}
	job = &offline.Job{Assignment: a, Class: class, Column: g.CanvasColumn, Extra: g.resultFile()}
	return job, job.Check()
}

func (g *Grade) choosePlayer(ctx context.Context, c *console.Console, job *offline.Job) (stop func(), err error) {
	if g.Remote.Server != "" {
		job.Cores = cmp.Or(g.Parallel, remote.Parallel)
		return gradeRemotely(ctx, c, job, g.Remote)
	}
	job.Cores = cmp.Or(g.Parallel, runtime.GOMAXPROCS(0))
	box := g.Sandbox.NewSandbox()
	if _, err := box.Level(); err != nil {
		return nil, err
	}
	return gradeLocally(c, job, box)
}

func (g *Grade) resultFile() *offline.Extra {
	return map[string]*offline.Extra{
		"gradescope": {File: "results.json", Write: feedback.WriteGradescope},
		"junit":      {File: "junit.xml", Write: feedback.WriteJUnit},
		"classroom50": {File: "result.json", Write: func(w io.Writer, r grading.Report) error {
			return feedback.WriteClassroom50(w, r, os.Getenv, time.Now())
		}},
	}[g.Format]
}

func (g *Grade) tellOne(c *console.Console, job *offline.Job, outcome offline.Outcome) error {
	report := job.First()
	if job.Extra != nil && g.Out == "" {
		return job.Extra.Write(c.Out, report)
	} else if job.Extra != nil {
		if err := atomicfile.WriteFile(filepath.Join(g.Out, job.Extra.File), 0o644, func(w io.Writer) error { return job.Extra.Write(w, report) }); err != nil {
			return err
		}
	}
	if g.JSON {
		return printMarks(c, outcome)
	}
	if err := c.Print(feedback.Text(report, grading.AfterRelease)); err != nil {
		return err
	}
	if page := outcome.Rows[0].Report; g.Out == "" && page != "" {
		c.Say("With --out DIR you also get this report as a page, with replays.")
	} else if page != "" {
		c.Say("The report, with replays: %s", filepath.Join(g.Out, page))
	}
	return nil
}

func (g *Grade) tellClass(c *console.Console, job *offline.Job, outcome offline.Outcome) error {
	var err error
	if g.JSON {
		err = printMarks(c, outcome)
	} else {
		err = c.Print(marksTable(outcome.Rows))
	}
	if len(outcome.Attention) > 0 {
		c.Say("\nThese need you:\n  %s", strings.Join(outcome.Attention, "\n  "))
	}
	c.Say("\nMatches played in this run: %d. In %s: %s, and a folder for each student in reports.", job.Folder.Played(), g.Out, strings.Join(outcome.Files, ", "))
	if err == nil && outcome.Errors > 0 {
		return fmt.Errorf("%d could not be graded, by no fault of their own, and have no mark: mend the cause and run this again", outcome.Errors)
	}
	return err
}
