// Package coursecmd has the commands for a course that a server hosts: `palestra course`, `login`
// and `submit`.
package coursecmd

import (
	"context"
	"errors"
	"fmt"
	"os"

	"google.golang.org/grpc"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

type Course struct {
	List        courseListCommand        `cmd:"" group:"For all" help:"List your courses."`
	Show        courseShowCommand        `cmd:"" group:"For all" help:"List a course's assignments."`
	Handout     courseHandoutCommand     `cmd:"" group:"For all" help:"Download the visible part of an assignment."`
	History     courseHistoryCommand     `cmd:"" group:"For all" help:"List a student's submissions."`
	Leaderboard courseLeaderboardCommand `cmd:"" group:"For all" help:"Show an assignment's leaderboard."`

	Roster   courseRosterCommand   `cmd:"" group:"For staff" help:"Import a roster, or list the members."`
	Tokens   courseTokensCommand   `cmd:"" group:"For staff" help:"Issue students' tokens and sign-in links, for a mail merge."`
	Revoke   courseRevokeCommand   `cmd:"" group:"For staff" help:"End students' tokens."`
	Publish  coursePublishCommand  `cmd:"" group:"For staff" help:"Publish an assignment, or change its terms."`
	Teams    courseTeamsCommand    `cmd:"" group:"For staff" help:"See what other teams would change in one assignment, and then apply it."`
	Extend   courseExtendCommand   `cmd:"" group:"For staff" help:"Give a student or a team more time."`
	Marks    courseMarksCommand    `cmd:"" group:"For staff" help:"Show the marks, and what needs attention."`
	Override courseOverrideCommand `cmd:"" group:"For staff" help:"Set a mark, with a reason."`
	Regrade  courseRegradeCommand  `cmd:"" group:"For staff" help:"Grade again, see what changes, and then apply it."`
	Release  courseReleaseCommand  `cmd:"" group:"For staff" help:"Show students their hidden points and marks."`
	Export   courseExportCommand   `cmd:"" group:"For staff" help:"Write the gradebook."`
	Queue    courseQueueCommand    `cmd:"" group:"For staff" help:"List what is not yet graded, or retry what failed."`
	Audit    courseAuditCommand    `cmd:"" group:"For staff" help:"Show what the staff have done."`

	Create  courseCreateCommand  `cmd:"" group:"For admins" help:"Make a course."`
	Staff   courseStaffCommand   `cmd:"" group:"For admins" help:"Add or remove one of the staff."`
	Archive courseArchiveCommand `cmd:"" group:"For admins" help:"Close a course to changes."`
	Erase   courseEraseCommand   `cmd:"" group:"For admins" help:"Remove a student and all their data."`
}

func (Course) Help() string {
	return `These reach --server, or else the data folder, or else the server of palestra login.

Example:
  palestra course create ai --zone Europe/Madrid
  palestra course roster ai participants.csv
  palestra course tokens ai --out tokens.csv --web https://course.example.edu:7401
  palestra course publish ai lab1 ./lab1 --due "2027-03-01 23:59"`
}

// courseFlags say where the courses are.
type courseFlags struct{ flags.Referee }

// call calls use with a client of the server, or the data folder, or the saved login.
func (f courseFlags) call(ctx context.Context, c *console.Console, use func(courses.Client) error) error {
	if _, missing := os.Stat(f.Data); f.Server == "" && f.Data == flags.DefaultData && missing != nil {
		var err error
		if f.Remote, err = savedLogin(); err != nil {
			return err
		} else if f.Server == "" {
			return console.BadInput(errors.New("say where the course is: run `palestra login SERVER`, or give --server or --data"))
		}
	}
	return f.WithConnection(ctx, c, func(conn *grpc.ClientConn) error { return use(courses.New(conn)) })
}

// ask makes one call.
func ask[Request, Response any](ctx context.Context, c *console.Console, f courseFlags,
	method func(courses.Client, context.Context, *Request, ...grpc.CallOption) (Response, error), request *Request,
) (response Response, err error) {
	err = f.call(ctx, c, func(client courses.Client) error {
		response, err = method(client, ctx, request)
		return err
	})
	return response, err
}

type courseArgument struct {
	Course string `arg:"" help:"The course's name."`
}

type assignmentArguments struct {
	courseArgument
	Assignment string `arg:"" help:"The assignment's name in the course."`
}

type courseCreateCommand struct {
	courseArgument
	Zone  string `required:"" placeholder:"NAME" help:"The time zone of its deadlines, such as Europe/Madrid."`
	Title string `help:"What pages call it. Default: its name."`
	courseFlags
}

func (courseCreateCommand) Help() string {
	return `Example:
  palestra course create ai --zone Europe/Madrid --title "Artificial Intelligence"`
}

func (k *courseCreateCommand) Run(ctx context.Context, c *console.Console) error {
	_, err := ask(ctx, c, k.courseFlags, courses.Client.CreateCourse,
		&coursev1.CreateCourseRequest{Course: &coursev1.Course{Name: k.Course, Title: k.Title, Zone: k.Zone}})
	return err
}

type courseListCommand struct {
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseListCommand) Help() string { return "Example:\n  palestra course list" }

func (k *courseListCommand) Run(ctx context.Context, c *console.Console) error {
	list, err := ask(ctx, c, k.courseFlags, courses.Client.ListCourses, &coursev1.ListCoursesRequest{})
	if err != nil {
		return err
	}
	return c.PrintResponse(k.JSON, list, courses.Courses(list.GetCourses()))
}

type courseShowCommand struct {
	courseArgument
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseShowCommand) Help() string { return "Example:\n  palestra course show ai" }

func (k *courseShowCommand) Run(ctx context.Context, c *console.Console) error {
	course, err := ask(ctx, c, k.courseFlags, courses.Client.GetCourse, &coursev1.GetCourseRequest{Course: k.Course})
	if err != nil {
		return err
	}
	return c.PrintResponse(k.JSON, course, courses.Assignments(course.GetAssignments()))
}

type courseArchiveCommand struct {
	courseArgument
	Undo bool `help:"Open it again."`
	courseFlags
}

func (courseArchiveCommand) Help() string {
	return `Its members can still read it, and its staff can still export.

Example:
  palestra course archive ai`
}

func (k *courseArchiveCommand) Run(ctx context.Context, c *console.Console) error {
	_, err := ask(ctx, c, k.courseFlags, courses.Client.ArchiveCourse, &coursev1.ArchiveCourseRequest{Course: k.Course, Undo: k.Undo})
	return err
}

type courseQueueCommand struct {
	courseArgument
	Retry bool     `help:"First queue again what failed by the server's fault."`
	Drop  []uint32 `placeholder:"SUBMISSION" help:"Stop waiting for these submissions, which then have no mark."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseQueueCommand) Help() string {
	return "Examples:\n  palestra course queue ai --retry\n  palestra course queue ai --drop 17"
}

func (k *courseQueueCommand) Run(ctx context.Context, c *console.Console) error {
	return k.call(ctx, c, func(client courses.Client) error {
		if k.Retry {
			done, err := client.RetryGrading(ctx, &coursev1.RetryGradingRequest{Course: k.Course})
			if err != nil {
				return err
			}
			c.Say("Queued %s again.", english.Plural(int(done.GetRetried()), "failure", "failures"))
		}
		for _, id := range k.Drop {
			request := &coursev1.DropGradingRequest{Course: k.Course, SubmissionId: id}
			if _, err := client.DropGrading(ctx, request); err != nil {
				return err
			}
			c.Say("Dropped submission %d. It has no mark until --retry queues it again.", id)
		}
		queue, err := client.GetQueue(ctx, &coursev1.GetQueueRequest{Course: k.Course})
		if err != nil {
			return err
		}
		return c.PrintResponse(k.JSON, queue, courses.Jobs(queue.GetJobs()))
	})
}

type courseAuditCommand struct {
	courseArgument
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseAuditCommand) Help() string { return "Example:\n  palestra course audit ai" }

func (k *courseAuditCommand) Run(ctx context.Context, c *console.Console) error {
	log, err := ask(ctx, c, k.courseFlags, courses.Client.ListActions, &coursev1.ListActionsRequest{Course: k.Course})
	if err != nil {
		return err
	}
	return c.PrintResponse(k.JSON, log, courses.Actions(log.GetActions()))
}

// deliver writes a result to a file, or with no path prints it.
func deliver(c *console.Console, path string, mode os.FileMode, data []byte) error {
	if path == "" {
		return c.Print(string(data))
	}
	if err := atomicfile.WriteBytes(path, mode, data); err != nil {
		return fmt.Errorf("the result was not saved: %w", err)
	}
	c.Say("Wrote %s.", path)
	return nil
}
