// Package offline grades a download of submissions into a folder of marks and reports.
// A second run plays only the matches that the folder does not have.
//
// Request.NewJob reads the teacher's files, and matches the submissions to students
// (class.go). Job.Run grades them (job.go), computes each mark and writes its report
// (reports.go), and writes the gradebooks (gradebooks.go).
package offline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/palestra-arena/palestra/services/internal/game"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// The statuses of a student whom no report gives a mark, or whose mark is in doubt.
const (
	StatusMissing    = mark.StatusMissing    // on the roster, with no submission
	StatusUnreadable = mark.StatusUnreadable // it cannot be opened, or has no agent in it
	StatusUnmatched  = "unmatched"           // graded, but it is not known whose it is
	StatusError      = mark.StatusError      // grading failed with an infrastructure error
)

// Job is one run of grading.
type Job struct {
	Assignment *assignment.Assignment
	Class      *Class
	Grader     *grading.Grader // whose Store is the Folder
	Folder     *Folder
	// Cores bounds the matches at once, wherever they are played.
	Cores int
	// Column is the Canvas column to fill, as in gradebook.Book.
	Column string
	// ResultFile, if set, is written beside each report that has a mark.
	ResultFile *ResultFile
	// BuiltInSource is the source code of the built-in agents. A class needs it, for the
	// folder of sources.
	BuiltInSource fs.FS
	// MarksOnly writes no reports or gradebooks.
	MarksOnly bool
	// Progress is told how a stage goes, one call at a time.
	Progress func(stage string, done, total int)
}

// Outcome is what a job found.
type Outcome struct {
	Rows []gradebook.Row
	// Attention lists what the teacher must deal with.
	Attention []string
	// Files are the gradebooks and the like that were written, by name.
	Files []string
	// Errors is how many submissions have the status "error".
	Errors int
}

// work is a submission while it is graded.
type work struct {
	*download.Entry
	slug string // its folder among the sources
	main string // the file at which the teacher says that the agent starts, if any

	agent  string // empty unless it may enter the class tournament
	report *grading.Report
	// With no report, these say why.
	status, cause string
}

// pack returns the files to grade.
func (w *work) pack(games game.Catalog) (*bundle.Bundle, error) {
	b, err := w.Pack()
	if err != nil || w.main == "" {
		return b, err
	}
	b, err = recipe.WithMain(b, games, w.main)
	if err != nil {
		return nil, fmt.Errorf("the overrides name its main, but %w", err)
	}
	return b, nil
}

// Describe says what the job is about to do.
func (j *Job) Describe() string {
	submissions := english.Plural(len(j.Class.works), "submission", "submissions")
	visible := len(j.Assignment.Visible().Cases)
	hidden := english.Plural(len(j.Assignment.Cases)-visible, "hidden case", "hidden cases")
	return fmt.Sprintf("%s on %d visible and %s, for %g points.", submissions, visible, hidden, j.Assignment.MaxScore())
}

// KeepOwnAgents puts the assignment's bundles in the folder, as Run does.
func (j *Job) KeepOwnAgents() error {
	for _, b := range j.Assignment.Bundles() {
		if err := j.Folder.keepBundle(b); err != nil {
			return err
		}
	}
	return nil
}

// Run grades the class and writes all that comes of it. A submission that cannot be
// graded is not an error: the outcome tells of it.
func (j *Job) Run(ctx context.Context) (Outcome, error) {
	if err := j.KeepOwnAgents(); err != nil {
		return Outcome{}, err
	}
	// A single submission gets no folder of sources. It has nothing to be compared with, and
	// if its author handed the output in too, the extra sources would hide the agent.
	steps := []func(context.Context) error{j.gradeOne}
	if j.Class.kind != download.One {
		steps = []func(context.Context) error{j.playReferences, j.writeBaseCode, j.gradeAll, j.rank}
	}
	if !j.MarksOnly {
		steps = append(steps, j.writeReports)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return Outcome{}, err
		}
	}
	outcome := j.outcome()
	if j.MarksOnly {
		return outcome, nil
	}
	err := j.writeBooks(&outcome)
	return outcome, err
}

func (j *Job) gradeOne(ctx context.Context) error {
	for _, w := range j.Class.works { // the overrides may have added to it
		if err := j.grade(ctx, w, grading.Options{Cores: j.Cores, Progress: j.stage("matches")}); err != nil {
			return err
		}
	}
	return nil
}

// playReferences plays the reference agents' matches. If one fails, the job stops with one
// error, where otherwise every submission would get the same one.
func (j *Job) playReferences(ctx context.Context) error {
	for _, c := range j.Assignment.Cases {
		options := grading.Options{Cores: j.Cores, Progress: j.stage("reference of " + c.Name)}
		if err := j.Grader.PrepareReference(ctx, j.Assignment, c, options); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) gradeAll(ctx context.Context) error {
	works := j.Class.works
	heaviest := 1 // the most cores that one match needs
	for _, c := range j.Assignment.Cases {
		for _, match := range c.Matches {
			heaviest = max(heaviest, runner.Cores(match.For(c.Reference)))
		}
	}
	atOnce := max(1, min(len(works), j.Cores/heaviest))
	return each(ctx, works, atOnce, j.stage("submissions"), func(ctx context.Context, w *work) error {
		return j.grade(ctx, w, grading.Options{Cores: j.Cores / atOnce})
	})
}

// grade gives a submission its report, or else a status and a cause. It returns an error
// only if no other submission could be graded either.
func (j *Job) grade(ctx context.Context, w *work, options grading.Options) error {
	b, err := w.pack(j.Assignment.Games)
	if err != nil && !errors.Is(err, bundle.ErrRefused) { // the student is not at fault
		w.status, w.cause = StatusError, err.Error()
		return nil
	}
	var s grading.Submission
	if err == nil {
		s, err = grading.Describe(j.Assignment, b)
	}
	if err != nil {
		w.status, w.cause = StatusUnreadable, err.Error()
		return nil
	}
	if err := j.Folder.keepBundle(b); err != nil {
		return err
	}
	if j.Class.kind != download.One {
		if err := j.Folder.writeSources(w.slug, b, s.Own); err != nil {
			j.Class.tellTeacher("%s: not all its sources could be laid out: %v", w.Name, err)
		}
	}
	graded, err := j.Grader.Grade(ctx, j.Assignment, s, options)
	if err != nil {
		w.status, w.cause = StatusError, err.Error()
		return context.Cause(ctx)
	}
	w.report = &graded
	if graded.Playable() {
		w.agent = s.Agent
	}
	return nil
}

func (j *Job) rank(ctx context.Context) error {
	if j.Assignment.Tournament == nil {
		return nil
	}
	var agents, names []string
	for _, w := range j.Class.works {
		agents = append(agents, w.agent)
		names = append(names, w.Name)
	}
	if slices.ContainsFunc(j.Class.people, func(p *person) bool { return p.doubt != "" && p.work.agent != "" }) {
		j.Class.tellTeacher("Unmatched submissions are in the class tournament, " +
			"so everyone's rank may change when you settle them.")
	}
	if slices.ContainsFunc(j.Class.works, func(w *work) bool { return w.status == StatusError }) {
		j.Class.tellTeacher("Submissions with an error are not in the class tournament, " +
			"so ranks may change when you fix it.")
	}
	options := grading.Options{Cores: j.Cores, Progress: j.stage("tournament"), Names: names}
	cases, err := j.Grader.Rank(ctx, j.Assignment.Tournament, agents, options)
	if err != nil {
		return err
	}
	for i, w := range j.Class.works {
		if w.report != nil {
			*w.report = w.report.WithCase(cases[i])
		}
	}
	return nil
}

func (j *Job) stage(name string) func(done, total int) {
	return func(done, total int) { j.Progress(name, done, total) }
}

// each calls do for every item, with up to atOnce calls in parallel. It stops at the first error.
func each[T any](
	ctx context.Context, items []T, atOnce int, progress func(done, total int), do func(context.Context, T) error,
) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	var counting sync.Mutex
	done := 0
	progress(done, len(items))
	for _, item := range items {
		group.Go(func() error {
			if err := context.Cause(running); err != nil {
				return err
			}
			err := do(running, item)
			counting.Lock()
			defer counting.Unlock()
			done++
			progress(done, len(items))
			return err
		})
	}
	return group.Wait()
}
