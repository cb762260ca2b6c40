package coursecmd

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// Submit is `palestra submit`.
type Submit struct {
	Path       string `arg:"" help:"Your agent: a folder, a zip or one program."`
	Assignment string `short:"a" placeholder:"NAME" help:"The assignment. Default: the only one that is open."`
	NoWait     bool   `help:"Stop at the receipt."`
	flags.Remote
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (Submit) Help() string {
	return `Once the receipt is shown, the submission is safe, and Ctrl-C does not take it back.

Example:
  palestra submit my-agent --assignment lab1`
}

// Run runs the command.
func (s *Submit) Run(ctx context.Context, c *console.Console) (err error) {
	if s.Server == "" {
		if s.Remote, err = savedLogin(); err != nil {
			return err
		}
		if s.Server == "" {
			return console.BadInput(errors.New("run `palestra login SERVER` first"))
		}
	}
	files, err := bundle.Pack(s.Path)
	if err != nil {
		return console.BadInput(err)
	}
	conn, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	client := courses.New(conn)
	course, assignment, err := s.destination(ctx, client)
	if err != nil {
		return err
	}

	requestID := rand.Text() // lets the server recognize a retry
	waiting := func(reason string) { c.Say("%s", reason) }
	sent, err := remote.Persist(ctx, waiting, func() (*coursev1.Submission, error) {
		return client.Hand(ctx, course, assignment, requestID, files.Bytes())
	})
	if err != nil {
		return err
	}
	if s.JSON {
		c.Say("%s", strings.TrimSpace(courses.Receipt(sent)))
	} else if err := c.Print(courses.Receipt(sent)); err != nil {
		return err
	}
	if !s.NoWait {
		id := sent.GetId()
		sent, err = remote.Persist(ctx, waiting, func() (*coursev1.Submission, error) {
			return awaitFeedback(ctx, c, client, id)
		})
		if err != nil {
			return err
		}
	}
	return s.printReport(c, sent)
}

// destination returns the student's course, and the assignment that they mean.
func (s *Submit) destination(ctx context.Context, client courses.Client) (course, assignment string, err error) {
	course, err = client.OwnCourse(ctx)
	if err != nil || s.Assignment != "" {
		return course, s.Assignment, err
	}
	assignment, err = client.OnlyOpenAssignment(ctx, course, time.Now())
	if errors.Is(err, courses.ErrSeveralOpen) {
		err = console.BadInput(err)
	}
	return course, assignment, err
}

// awaitFeedback shows a submission's progress until its visible cases are graded.
func awaitFeedback(
	ctx context.Context, c *console.Console, client courses.Client, id uint32,
) (*coursev1.Submission, error) {
	var cause string
	bars := console.NewStages(c)
	defer bars.Finish()
	return client.Follow(ctx, id, func(s *coursev1.Submission) bool {
		if s.GetCause() != cause && s.GetCause() != "" {
			cause = s.GetCause()
			c.Say("%s", cause)
		}
		bars.Show("matches", int(s.GetMatchesDone()), int(s.GetMatchesTotal()))
		return s.GetState() != courses.Queued
	})
}

// submissionJSON is what --json prints.
type submissionJSON struct {
	ID          uint32          `json:"id"`
	Assignment  string          `json:"assignment"`
	ReceiveTime time.Time       `json:"receive_time"`
	SHA256      string          `json:"sha256"`
	LateSeconds int64           `json:"late_seconds"`
	Report      *grading.Report `json:"report,omitempty"`
}

func (s *Submit) printReport(c *console.Console, sent *coursev1.Submission) error {
	report, err := courseapi.ReportOf(sent)
	if err != nil {
		return err
	}
	if report == nil && !s.NoWait {
		return errors.New("the submission is safe, and its grading is " + courses.Stage(sent))
	}
	switch {
	case s.JSON:
		return c.PrintJSON(submissionJSON{
			ID:          sent.GetId(),
			Assignment:  sent.GetAssignment(),
			ReceiveTime: sent.GetReceiveTime().AsTime(),
			SHA256:      sent.GetSha256(),
			LateSeconds: sent.GetLateSeconds(),
			Report:      report,
		})
	case report == nil:
		return nil
	}
	return c.Print("\n" + feedback.Text(*report, courses.AsSent))
}
