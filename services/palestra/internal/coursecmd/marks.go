package coursecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

const (
	pollInterval    = 300 * time.Millisecond
	maxWarningBytes = 500
)

type marksCommand struct {
	assignmentArguments
	Wait bool `help:"Wait until all is graded."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (marksCommand) Help() string { return "Example:\n  palestra course marks ai lab1 --wait" }

func (cmd *marksCommand) Run(ctx context.Context, c *console.Console) error {
	return cmd.withClient(ctx, c, func(client courses.Client) (err error) {
		request := &coursev1.GetMarksRequest{Course: cmd.Course, Assignment: cmd.Assignment}
		var marks *coursev1.GetMarksResponse
		if cmd.Wait {
			marks, err = awaitMarks(ctx, c, client, request)
		} else {
			marks, err = client.GetMarks(ctx, request)
		}
		if err != nil {
			return err
		}
		defer printAttention(c, marks)
		return c.PrintResponse(cmd.JSON, marks, courses.Marks(marks.GetMarks()))
	})
}

func printAttention(c *console.Console, marks *coursev1.GetMarksResponse) {
	for _, item := range marks.GetAttention() {
		c.Say("attention: %s", plain.Line(item, maxWarningBytes))
	}
}

// awaitMarks returns the marks once nothing is left to grade.
func awaitMarks(
	ctx context.Context, c *console.Console, client courses.Client, request *coursev1.GetMarksRequest,
) (*coursev1.GetMarksResponse, error) {
	bars := console.NewStages(c)
	defer bars.Finish()
	var mostPending int
	var printed []string
	getMarks := func() (*coursev1.GetMarksResponse, error) { return client.GetMarks(ctx, request) }
	for {
		began := time.Now()
		marks, err := remote.Persist(ctx, nil, getMarks)
		if err != nil || marks.GetPending() == 0 {
			return marks, err
		}
		if marks.GetIdle() {
			return nil, errors.New("grading goes on only while `palestra serve` runs on this folder")
		}
		if !slices.Equal(printed, marks.GetAttention()) {
			printed = marks.GetAttention()
			printAttention(c, marks)
		}
		mostPending = max(mostPending, int(marks.GetPending()))
		bars.Show("submissions", mostPending-int(marks.GetPending()), mostPending)
		select {
		case <-time.After(max(pollInterval, 5*time.Since(began))): // a busy server is asked less often
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

type overrideCommand struct {
	assignmentArguments
	Student string `arg:"" help:"An id, an email, a full name or a team."`
	Mark    string `arg:"" help:"Their mark, or none to take the override away."`
	Reason  string `required:"" help:"Why. They see it after release."`
	courseFlags
}

// Help returns the details and examples for --help.
func (overrideCommand) Help() string {
	return `It holds whatever they submit later, and through any regrade.

Example:
  palestra course override ai lab1 s1@example.edu 75 --reason "Oral defence"`
}

func (cmd *overrideCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.OverrideMarkRequest{
		Course:     cmd.Course,
		Assignment: cmd.Assignment,
		Student:    cmd.Student,
		Reason:     cmd.Reason,
	}
	if cmd.Mark != "none" {
		score, err := strconv.ParseFloat(strings.Replace(cmd.Mark, ",", ".", 1), 64)
		if err != nil {
			return console.BadInput(fmt.Errorf("the mark is a number or none, not %.40q", cmd.Mark))
		}
		request.Score = &score
	}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.OverrideMark, request)
	return err
}

type exportCommand struct {
	assignmentArguments
	Format string `default:"csv" enum:"csv,json,moodle,moodle-worksheet,canvas" help:"csv, json, moodle, moodle-worksheet or canvas."`
	Out    string `placeholder:"FILE" help:"The file to write. Default: print it."`
	Roster string `placeholder:"FILE" help:"Moodle's grading worksheet or Canvas's gradebook, to fill in."`
	columnFlag
	CanvasColumn string `placeholder:"TITLE" help:"The Canvas assignment to fill in. Default: the one with this assignment's title."`
	Partial      bool   `help:"Write it even if some marks are not ready, and leave those empty."`
	courseFlags
}

// Help returns the details and examples for --help.
func (exportCommand) Help() string {
	return `Example:
  palestra course export ai lab1 --format moodle-worksheet --roster worksheet.csv --out marks.csv`
}

func (cmd *exportCommand) Run(ctx context.Context, c *console.Console) error {
	roster, err := readRosterFile(cmd.Roster)
	if err != nil {
		return err
	}
	return cmd.withClient(ctx, c, func(client courses.Client) error {
		request := &coursev1.ExportGradebookRequest{
			Course:       cmd.Course,
			Assignment:   cmd.Assignment,
			Format:       cmd.Format,
			Roster:       roster,
			Columns:      cmd.Column,
			CanvasColumn: cmd.CanvasColumn,
			Partial:      cmd.Partial,
		}
		book, warning, err := client.Export(ctx, request)
		if err != nil {
			return err
		}
		if warning != "" {
			c.Say("warning: %s.", warning)
		}
		return saveOrPrint(c, cmd.Out, 0o600, book)
	})
}

type historyCommand struct {
	assignmentArguments
	Student string `arg:"" optional:"" help:"Whose, if you are staff."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (historyCommand) Help() string { return "Example:\n  palestra course history ai lab1" }

func (cmd *historyCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.ListSubmissionsRequest{Course: cmd.Course, Assignment: cmd.Assignment, Student: cmd.Student}
	work, err := call(ctx, c, cmd.courseFlags, courses.Client.ListSubmissions, request)
	if err != nil {
		return err
	}
	return c.PrintResponse(cmd.JSON, work, courses.History(work))
}

type leaderboardCommand struct {
	assignmentArguments
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (leaderboardCommand) Help() string {
	return "Example:\n  palestra course leaderboard ai lab1"
}

func (cmd *leaderboardCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.GetLeaderboardRequest{Course: cmd.Course, Assignment: cmd.Assignment}
	board, err := call(ctx, c, cmd.courseFlags, courses.Client.GetLeaderboard, request)
	if err != nil {
		return err
	}
	return c.PrintResponse(cmd.JSON, board, courses.Leaderboard(board))
}
