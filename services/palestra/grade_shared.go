package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/schollz/progressbar/v3"

	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// readAssignment reads an assignment, warns of what is odd in it, and checks its agents.
func readAssignment(c *console, path string) (*assignment.Assignment, error) {
	config, err := seatConfig(c)
	if err != nil {
		return nil, err
	}
	local, stop := newRunner(config)
	defer stop()
	a, err := assignment.Read(c.games, path)
	if err == nil {
		err = a.CheckBuiltIns(local.Check)
	}
	if err != nil {
		return nil, badInput(err)
	}
	for _, warning := range a.Warnings {
		c.say("warning: %s", warning)
	}
	return a, nil
}

// openMarkingFolder gives a job its folder: a temporary one if there is no path.
func openMarkingFolder(job *offline.Job, path string) (closeFolder func(), err error) {
	removeTemporary := func() {}
	if job.MarksOnly = path == ""; job.MarksOnly {
		folder, err := tempdir.New(os.TempDir(), "grade")
		if err != nil {
			return nil, err
		}
		path = folder.Path
		removeTemporary = func() { _ = folder.Remove() } // or else a later run does
	}
	if job.Folder, err = offline.OpenFolder(path); err != nil {
		removeTemporary()
		return nil, badInput(err)
	}
	return func() {
		job.Folder.Close()
		removeTemporary()
	}, nil
}

// gradeLocally has a job's matches played on this machine.
func gradeLocally(c *console, job *offline.Job, box *sandbox.Sandbox) (stop func(), err error) {
	config, err := seatConfig(c)
	if err != nil {
		return nil, err
	}
	config.Bundles, config.Sandbox, config.SourceOnly = job.Folder.Bundle, box, true
	local, stop := newRunner(config)
	job.Grader = &grading.Grader{Player: local, Store: job.Folder, BuiltIns: agentservice.BuiltIns()}
	return stop, nil
}

// gradeRemotely has a job's matches played by a server's workers.
func gradeRemotely(ctx context.Context, c *console, job *offline.Job, server serverFlags) (stop func(), err error) {
	conn, err := server.connect(ctx)
	if err != nil {
		return nil, err
	}
	player := server.player(c, conn)
	player.Bundles = job.Folder.Bundle
	// The server tries each match again itself.
	job.Grader = &grading.Grader{Player: player, Attempts: 1, Store: job.Folder, BuiltIns: agentservice.BuiltIns()}
	return func() { conn.Close() }, nil
}

// stages shows one bar after another.
type stages struct {
	console *console
	name    string
	bar     *progressbar.ProgressBar
}

func newStages(c *console) *stages { return &stages{console: c} }

func (s *stages) show(name string, done, total int) {
	if total == 0 {
		return
	}
	if name != s.name {
		s.finish()
		s.name, s.bar = name, s.console.progress(total, name)
	}
	_ = s.bar.Set(done) // a bar is only for show
	s.console.log.Debug("progress", name, done, "of", total)
}

func (s *stages) finish() {
	if s.bar != nil {
		_ = s.bar.Finish()
	}
}

func printMarks(c *console, outcome offline.Outcome) error {
	return gradebook.Book{Rows: outcome.Rows}.Write(c.out, gradebook.JSON)
}

func marksTable(rows []gradebook.Row) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "student\tmark\tstatus")
	for _, row := range rows {
		mark := "none"
		if row.Score != nil {
			mark = fmt.Sprintf("%g / %g", *row.Score, row.MaxScore)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", row.Student.Name, mark, row.Status)
	}
	table.Flush()
	return text.String()
}
