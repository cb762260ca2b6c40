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
	marksPause      = 300 * time.Millisecond
	maxWarningBytes = 500
)

type courseMarksCommand struct {
	assignmentArguments
	Wait bool `help:"Wait until all is graded."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseMarksCommand) Help() string { return "Example:\n  palestra course marks ai lab1 --wait" }

func (k *courseMarksCommand) Run(ctx context.Context, c *console.Console) error {
	return k.call(ctx, c, func(client courses.Client) (err error) {
		request, marks := &coursev1.GetMarksRequest{Course: k.Course, Assignment: k.Assignment}, (*coursev1.GetMarksResponse)(nil)
		if k.Wait {
			marks, err = awaitMarks(ctx, c, client, request)
		} else {
			marks, err = client.GetMarks(ctx, request)
		}
		if err != nil {
			return err
		}
		defer warnOf(c, marks)
		return c.PrintResponse(k.JSON, marks, courses.Marks(marks.GetMarks()))
	})
}

func warnOf(c *console.Console, marks *coursev1.GetMarksResponse) {
	for _, matter := range marks.GetAttention() {
		c.Say("attention: %s", plain.Line(matter, maxWarningBytes))
	}
}

// awaitMarks returns the marks once nothing is left to grade.
func awaitMarks(ctx context.Context, c *console.Console, client courses.Client, request *coursev1.GetMarksRequest) (*coursev1.GetMarksResponse, error) {
	bars, most, said := console.NewStages(c), 0, []string(nil)
	defer bars.Finish()
	for {
		began := time.Now()
		marks, err := remote.Persist(ctx, nil, func() (*coursev1.GetMarksResponse, error) { return client.GetMarks(ctx, request) })
		if err != nil || marks.GetPending() == 0 {
			return marks, err
		}
		if marks.GetIdle() {
			return nil, errors.New("grading goes on only while `palestra serve` runs on this folder")
		}
		if !slices.Equal(said, marks.GetAttention()) {
			said = marks.GetAttention()
			warnOf(c, marks)
		}
		most = max(most, int(marks.GetPending()))
		bars.Show("submissions", most-int(marks.GetPending()), most)
		select {
		case <-time.After(max(marksPause, 5*time.Since(began))): // a busy server is asked less often
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

type courseOverrideCommand struct {
	assignmentArguments
	Student string `arg:"" help:"An id, an email, a full name or a team."`
	Mark    string `arg:"" help:"Their mark, or none to take the override away."`
	Reason  string `required:"" help:"Why. They see it after release."`
	courseFlags
}

func (courseOverrideCommand) Help() string {
	return `It holds whatever they submit later, and through any regrade.

Example:
  palestra course override ai lab1 s1@example.edu 75 --reason "Oral defence"`
}

func (k *courseOverrideCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.OverrideMarkRequest{Course: k.Course, Assignment: k.Assignment, Student: k.Student, Reason: k.Reason}
	if k.Mark != "none" {
		score, err := strconv.ParseFloat(strings.Replace(k.Mark, ",", ".", 1), 64)
		if err != nil {
			return console.BadInput(fmt.Errorf("the mark is a number or none, not %.40q", k.Mark))
		}
		request.Score = &score
	}
	_, err := ask(ctx, c, k.courseFlags, courses.Client.OverrideMark, request)
	return err
}

type courseExportCommand struct {
	assignmentArguments
	Format string `default:"csv" enum:"csv,json,moodle,moodle-worksheet,canvas" help:"csv, json, moodle, moodle-worksheet or canvas."`
	Out    string `placeholder:"FILE" help:"The file to write. Default: print it."`
	Roster string `placeholder:"FILE" help:"Moodle's grading worksheet or Canvas's gradebook, to fill in."`
	columnFlag
	CanvasColumn string `placeholder:"TITLE" help:"The Canvas assignment to fill in. Default: the one with this assignment's title."`
	Partial      bool   `help:"Write it even if some marks are not ready, and leave those empty."`
	courseFlags
}

func (courseExportCommand) Help() string {
	return `Example:
  palestra course export ai lab1 --format moodle-worksheet --roster worksheet.csv --out marks.csv`
}

func (k *courseExportCommand) Run(ctx context.Context, c *console.Console) error {
	roster, err := readRosterFile(k.Roster)
	if err != nil {
		return err
	}
	return k.call(ctx, c, func(client courses.Client) error {
		book, err := courses.Download(ctx, client.ExportGradebook, &coursev1.ExportGradebookRequest{
			Course: k.Course, Assignment: k.Assignment, Format: k.Format, Roster: roster, Columns: k.Column, CanvasColumn: k.CanvasColumn, Partial: k.Partial,
		})
		if err != nil {
			return err
		}
		return deliver(c, k.Out, 0o600, book)
	})
}

type courseHistoryCommand struct {
	assignmentArguments
	Student string `arg:"" optional:"" help:"Whose, if you are staff."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseHistoryCommand) Help() string { return "Example:\n  palestra course history ai lab1" }

func (k *courseHistoryCommand) Run(ctx context.Context, c *console.Console) error {
	work, err := ask(ctx, c, k.courseFlags, courses.Client.ListSubmissions,
		&coursev1.ListSubmissionsRequest{Course: k.Course, Assignment: k.Assignment, Student: k.Student})
	if err != nil {
		return err
	}
	return c.PrintResponse(k.JSON, work, courses.History(work))
}

type courseLeaderboardCommand struct {
	assignmentArguments
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseLeaderboardCommand) Help() string {
	return "Example:\n  palestra course leaderboard ai lab1"
}

func (k *courseLeaderboardCommand) Run(ctx context.Context, c *console.Console) error {
	board, err := ask(ctx, c, k.courseFlags, courses.Client.GetLeaderboard, &coursev1.GetLeaderboardRequest{Course: k.Course, Assignment: k.Assignment})
	if err != nil {
		return err
	}
	return c.PrintResponse(k.JSON, board, courses.Leaderboard(board))
}
