package gradecmd

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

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
		return nil, console.BadInput(err)
	}
	return func() {
		job.Folder.Close()
		removeTemporary()
	}, nil
}

// gradeLocally has a job's matches played on this machine.
func gradeLocally(c *console.Console, job *offline.Job, box *sandbox.Sandbox) (stop func(), err error) {
	config, err := local.SeatConfig(c)
	if err != nil {
		return nil, err
	}
	config.Bundles, config.Sandbox, config.SourceOnly = job.Folder.Bundle, box, true
	matchRunner, stop := local.NewRunner(config)
	job.Grader = &grading.Grader{Player: matchRunner, Store: job.Folder, BuiltIns: agentservice.BuiltIns()}
	return stop, nil
}

// gradeRemotely has a job's matches played by a server's workers.
func gradeRemotely(ctx context.Context, c *console.Console, job *offline.Job, server flags.Remote) (stop func(), err error) {
	conn, err := server.Connect(ctx)
	if err != nil {
		return nil, err
	}
	player := server.Player(c, conn)
	player.Bundles = job.Folder.Bundle
	// The server tries each match again itself.
	job.Grader = &grading.Grader{Player: player, Attempts: 1, Store: job.Folder, BuiltIns: agentservice.BuiltIns()}
	return func() { conn.Close() }, nil
}

func printMarks(c *console.Console, outcome offline.Outcome) error {
	return gradebook.Book{Rows: outcome.Rows}.Write(c.Out, gradebook.JSON)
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
