// Package coursecmd has the commands for a course that a server hosts: `palestra course`, `login`
// and `submit`.
package coursecmd

import (
	"context"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// Course is `palestra course`.
type Course struct {
	List        listCommand        `cmd:"" group:"For all" help:"List your courses."`
	Show        showCommand        `cmd:"" group:"For all" help:"List a course's assignments."`
	Handout     handoutCommand     `cmd:"" group:"For all" help:"Download the visible part of an assignment."`
	History     historyCommand     `cmd:"" group:"For all" help:"List a student's submissions."`
	Leaderboard leaderboardCommand `cmd:"" group:"For all" help:"Show an assignment's leaderboard."`

	Roster   rosterCommand   `cmd:"" group:"For staff" help:"Import a roster, or list the members."`
	Tokens   tokensCommand   `cmd:"" group:"For staff" help:"Issue students' tokens and sign-in links, for a mail merge."`
	Revoke   revokeCommand   `cmd:"" group:"For staff" help:"End students' tokens."`
	Publish  publishCommand  `cmd:"" group:"For staff" help:"Publish an assignment, or change its terms."`
	Teams    teamsCommand    `cmd:"" group:"For staff" help:"See what other teams would change in one assignment, and then apply it."`
	Extend   extendCommand   `cmd:"" group:"For staff" help:"Give a student or a team more time."`
	Marks    marksCommand    `cmd:"" group:"For staff" help:"Show the marks, and what needs attention."`
	Override overrideCommand `cmd:"" group:"For staff" help:"Set a mark, with a reason."`
	Regrade  regradeCommand  `cmd:"" group:"For staff" help:"Grade again, see what changes, and then apply it."`
	Release  releaseCommand  `cmd:"" group:"For staff" help:"Show students their hidden points and marks."`
	Export   exportCommand   `cmd:"" group:"For staff" help:"Write the gradebook."`
	Queue    queueCommand    `cmd:"" group:"For staff" help:"List what is not yet graded, or retry what failed."`
	Delete   deleteCommand   `cmd:"" group:"For staff" help:"Delete an assignment, or as an admin a whole course."`
	Audit    auditCommand    `cmd:"" group:"For staff" help:"Show what the staff have done."`

	Create  createCommand  `cmd:"" group:"For admins" help:"Make a course."`
	Staff   staffCommand   `cmd:"" group:"For admins" help:"Add or remove one of the staff."`
	Archive archiveCommand `cmd:"" group:"For admins" help:"Close a course to changes."`
	Erase   eraseCommand   `cmd:"" group:"For admins" help:"Remove a student and all their data."`
}

// Help returns the details and examples for --help.
func (Course) Help() string {
	return `These reach --server, or else the data folder, or else the server of palestra login.

Example:
  palestra course create ai --zone Europe/Madrid
  palestra course roster ai participants.csv
  palestra course tokens ai --out tokens.csv --web https://course.example.edu:7401
  palestra course publish ai lab1 ./lab1 --due "2027-03-01 23:59"`
}

type createCommand struct {
	courseArgument
	Zone  string `required:"" placeholder:"NAME" help:"The time zone of its deadlines, such as Europe/Madrid."`
	Title string `help:"What pages call it. Default: its name."`
	courseFlags
}

// Help returns the details and examples for --help.
func (createCommand) Help() string {
	return `Example:
  palestra course create ai --zone Europe/Madrid --title "Artificial Intelligence"`
}

func (cmd *createCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.CreateCourseRequest{
		Course: &coursev1.Course{Name: cmd.Course, Title: cmd.Title, Zone: cmd.Zone},
	}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.CreateCourse, request)
	return err
}

type listCommand struct {
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (listCommand) Help() string { return "Example:\n  palestra course list" }

func (cmd *listCommand) Run(ctx context.Context, c *console.Console) error {
	list, err := call(ctx, c, cmd.courseFlags, courses.Client.ListCourses, &coursev1.ListCoursesRequest{})
	if err != nil {
		return err
	}
	return c.PrintResponse(cmd.JSON, list, courses.Courses(list.GetCourses()))
}

type showCommand struct {
	courseArgument
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (showCommand) Help() string { return "Example:\n  palestra course show ai" }

func (cmd *showCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.GetCourseRequest{Course: cmd.Course}
	course, err := call(ctx, c, cmd.courseFlags, courses.Client.GetCourse, request)
	if err != nil {
		return err
	}
	return c.PrintResponse(cmd.JSON, course, courses.Assignments(course.GetAssignments()))
}

type archiveCommand struct {
	courseArgument
	Undo bool `help:"Open it again."`
	courseFlags
}

// Help returns the details and examples for --help.
func (archiveCommand) Help() string {
	return `Its members can still read it, and its staff can still export.

Example:
  palestra course archive ai`
}

func (cmd *archiveCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.ArchiveCourseRequest{Course: cmd.Course, Undo: cmd.Undo}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.ArchiveCourse, request)
	return err
}

type queueCommand struct {
	courseArgument
	Retry bool     `help:"First queue again what failed by the server's fault."`
	Drop  []uint32 `placeholder:"SUBMISSION" help:"Stop waiting for these submissions, which then have no mark."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (queueCommand) Help() string {
	return "Examples:\n  palestra course queue ai --retry\n  palestra course queue ai --drop 17"
}

func (cmd *queueCommand) Run(ctx context.Context, c *console.Console) error {
	return cmd.withClient(ctx, c, func(client courses.Client) error {
		if cmd.Retry {
			done, err := client.RetryGrading(ctx, &coursev1.RetryGradingRequest{Course: cmd.Course})
			if err != nil {
				return err
			}
			c.Say("Queued %s again.", english.Plural(int(done.GetRetried()), "failure", "failures"))
		}
		for _, id := range cmd.Drop {
			request := &coursev1.DropGradingRequest{Course: cmd.Course, SubmissionId: id}
			if _, err := client.DropGrading(ctx, request); err != nil {
				return err
			}
			c.Say("Dropped submission %d. It has no mark until --retry queues it again.", id)
		}
		queue, err := client.GetQueue(ctx, &coursev1.GetQueueRequest{Course: cmd.Course})
		if err != nil {
			return err
		}
		return c.PrintResponse(cmd.JSON, queue, courses.Jobs(queue.GetJobs()))
	})
}

type auditCommand struct {
	courseArgument
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (auditCommand) Help() string { return "Example:\n  palestra course audit ai" }

func (cmd *auditCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.ListActionsRequest{Course: cmd.Course}
	log, err := call(ctx, c, cmd.courseFlags, courses.Client.ListActions, request)
	if err != nil {
		return err
	}
	return c.PrintResponse(cmd.JSON, log, courses.Actions(log.GetActions()))
}
