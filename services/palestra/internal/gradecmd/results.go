package gradecmd

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// printOne prints the report of a single submission.
func (g *Grade) printOne(c *console.Console, job *offline.Job, outcome offline.Outcome) error {
	if err := job.WriteResultFile(c.Out); err != nil {
		return err
	}
	if outcome.Errors > 0 {
		return errors.New(outcome.Rows[0].Note)
	}
	if job.ResultFile != nil && g.Out == "" {
		return nil // the result file is all the output
	}
	if g.JSON {
		return printMarks(c, outcome)
	}
	if err := c.Print(feedback.Text(job.First(), grading.AfterRelease)); err != nil {
		return err
	}
	page := outcome.Rows[0].Report
	if page == "" {
		return nil
	}
	if g.Out == "" {
		c.Say("With --out DIR you also get this report as a page, with replays.")
	} else {
		c.Say("The report, with replays: %s", filepath.Join(g.Out, page))
	}
	return nil
}

// printClass prints the marks of a class, and what the teacher must look at.
func (g *Grade) printClass(c *console.Console, job *offline.Job, outcome offline.Outcome) error {
	var err error
	if g.JSON {
		err = printMarks(c, outcome)
	} else {
		err = c.Print(marksTable(outcome.Rows))
	}
	if len(outcome.Attention) > 0 {
		c.Say("\nThese need you:\n  %s", strings.Join(outcome.Attention, "\n  "))
	}
	c.Say("\nMatches played in this run: %d. In %s: %s, and a folder for each student in reports.",
		job.Folder.Played(), g.Out, strings.Join(outcome.Files, ", "))
	if err == nil && outcome.Errors > 0 {
		return fmt.Errorf("%d could not be graded, by no fault of their own, and have no mark: "+
			"fix the cause and run this again", outcome.Errors)
	}
	return err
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
