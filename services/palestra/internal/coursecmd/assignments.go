package coursecmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// zipAssignment checks the assignment in a folder, if one is named, and packs its files.
func zipAssignment(c *console.Console, path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	a, err := local.ReadAssignment(c, path)
	if err != nil {
		return nil, err
	}
	if files := a.DescribeGameFiles(); files != "" {
		c.Say("%s", files)
	}
	var zip bytes.Buffer
	err = handout.Files(a.FilesWithStatement()).WriteZip(&zip)
	return zip.Bytes(), err
}

type publishCommand struct {
	assignmentArguments
	Folder string `arg:"" optional:"" help:"Its folder. Leave it out to change only the terms."`

	Due         *string `group:"Terms" placeholder:"TIME" help:"As in \"2027-03-01 23:59\". A date alone is the end of that day."`
	Opens       *string `group:"Terms" placeholder:"TIME" help:"When students first see it. Default: now."`
	Closes      *string `group:"Terms" placeholder:"TIME" help:"When late submissions are no longer taken. Default: never."`
	Zone        *string `group:"Terms" placeholder:"NAME" help:"The time zone of those. Default: the course's."`
	PerDay      *uint32 `group:"Terms" placeholder:"N" help:"Submissions a day for each student or team. Default: 0, no limit."`
	Counts      *string `group:"Terms" placeholder:"last|best" help:"Which submission is marked. Default: last."`
	Teams       *bool   `group:"Terms" negatable:"" help:"Have the roster's teams share their submissions."`
	Leaderboard *bool   `group:"Terms" negatable:"" help:"Show a leaderboard under pseudonyms. Default: yes."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (publishCommand) Help() string {
	return `The late policy is the one in assignment.yaml. Terms that are not given stay as they were.

Example:
  palestra course publish ai lab1 ./lab1 --due "2027-03-01 23:59" --per-day 5 --counts best`
}

func (cmd *publishCommand) Run(ctx context.Context, c *console.Console) error {
	zip, err := zipAssignment(c, cmd.Folder)
	if err != nil {
		return err
	}
	return cmd.withClient(ctx, c, func(client courses.Client) error {
		terms := &coursev1.Terms{
			Zone:        cmd.Zone,
			Opens:       cmd.Opens,
			Due:         cmd.Due,
			Closes:      cmd.Closes,
			PerDay:      cmd.PerDay,
			Counts:      cmd.Counts,
			Teams:       cmd.Teams,
			Leaderboard: cmd.Leaderboard,
		}
		request := &coursev1.PublishAssignmentRequest{Course: cmd.Course, Assignment: cmd.Assignment, Terms: terms}
		response, err := client.Publish(ctx, request, zip)
		if err != nil {
			return err
		}
		for _, warning := range response.GetWarnings() {
			if strings.HasPrefix(warning, courseapi.EnvironmentWarning) { // reading the folder has shown the others
				c.Say("warning: %s", warning)
			}
		}
		published := response.GetAssignment()
		return c.PrintResponse(cmd.JSON, published, courses.Terms(published))
	})
}

type handoutCommand struct {
	assignmentArguments
	Out string `placeholder:"FILE" help:"The zip to write. Default: ASSIGNMENT.zip."`
	courseFlags
}

// Help returns the details and examples for --help.
func (handoutCommand) Help() string { return "Example:\n  palestra course handout ai lab1" }

func (cmd *handoutCommand) Run(ctx context.Context, c *console.Console) error {
	return cmd.withClient(ctx, c, func(client courses.Client) error {
		request := &coursev1.GetHandoutRequest{Course: cmd.Course, Assignment: cmd.Assignment}
		zip, err := courses.Download(ctx, client.GetHandout, request)
		if err != nil {
			return err
		}
		return saveOrPrint(c, cmp.Or(cmd.Out, cmd.Assignment+".zip"), 0o644, zip)
	})
}

type extendCommand struct {
	assignmentArguments
	Student string `arg:"" help:"An id, an email, a full name or a team."`
	Due     string `arg:"" help:"Their due time, or none to take the extension away."`
	Reason  string `help:"For the audit log."`
	courseFlags
}

// Help returns the details and examples for --help.
func (extendCommand) Help() string {
	return `It also holds for what they have already submitted.

Example:
  palestra course extend ai lab1 s1@example.edu "2027-03-04 23:59" --reason illness`
}

func (cmd *extendCommand) Run(ctx context.Context, c *console.Console) error {
	if cmd.Due == "none" {
		cmd.Due = ""
	}
	request := &coursev1.ExtendDeadlineRequest{
		Course:     cmd.Course,
		Assignment: cmd.Assignment,
		Student:    cmd.Student,
		Due:        cmd.Due,
		Reason:     cmd.Reason,
	}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.ExtendDeadline, request)
	return err
}

type regradeCommand struct {
	assignmentArguments
	Folder  string `arg:"" optional:"" help:"The corrected assignment. Default: the same files."`
	Fresh   bool   `xor:"step" help:"Play every match again, even those that have not changed."`
	Preview bool   `xor:"step" help:"Show again what the regrade that was started would change."`
	Apply   bool   `xor:"step" help:"Make its marks the marks."`
	Discard bool   `xor:"step" help:"Forget it."`
	courseFlags
}

// Help returns the details and examples for --help.
func (regradeCommand) Help() string {
	return `No mark changes until --apply. The regrade goes on if this command is stopped.

Example:
  palestra course regrade ai lab1 ./lab1
  palestra course regrade ai lab1 --apply`
}

func (cmd *regradeCommand) Run(ctx context.Context, c *console.Console) error {
	started := cmd.Preview || cmd.Apply || cmd.Discard
	if started && cmd.Folder != "" {
		return console.BadInput(errors.New("first give the folder alone, to see what changes; " +
			"then --apply or --discard"))
	}
	zip, err := zipAssignment(c, cmd.Folder)
	if err != nil {
		return err
	}
	return cmd.withClient(ctx, c, func(client courses.Client) error {
		if !started {
			request := &coursev1.StartRegradeRequest{Course: cmd.Course, Assignment: cmd.Assignment, Fresh: cmd.Fresh}
			if err := client.Regrade(ctx, request, zip); err != nil {
				return err
			}
		}
		if !cmd.Discard {
			if err := cmd.preview(ctx, c, client); err != nil {
				return err
			}
		}
		if !cmd.Apply && !cmd.Discard {
			c.Say("Nothing has changed yet. Run `palestra course regrade %s %s --apply`, or --discard.",
				cmd.Course, cmd.Assignment)
			return nil
		}
		request := &coursev1.FinishRegradeRequest{Course: cmd.Course, Assignment: cmd.Assignment, Discard: cmd.Discard}
		_, err := client.FinishRegrade(ctx, request)
		return err
	})
}

func (cmd *regradeCommand) preview(ctx context.Context, c *console.Console, client courses.Client) error {
	request := &coursev1.GetMarksRequest{Course: cmd.Course, Assignment: cmd.Assignment, Regrade: true}
	after, err := awaitMarks(ctx, c, client, request)
	if err != nil {
		return err
	}
	before, err := client.GetMarks(ctx, &coursev1.GetMarksRequest{Course: cmd.Course, Assignment: cmd.Assignment})
	if err != nil {
		return err
	}
	changes := courses.Changes(before.GetMarks(), after.GetMarks())
	text := ""
	if len(changes) > 0 {
		text = courses.Preview(changes)
	}
	printAttention(c, after)
	total := english.Plural(len(after.GetMarks()), "mark", "marks")
	return c.Print(text + fmt.Sprintf("The regrade changes %d of %s.\n", len(changes), total))
}

type releaseCommand struct {
	assignmentArguments
	Undo bool `help:"Hide them again."`
	courseFlags
}

// Help returns the details and examples for --help.
func (releaseCommand) Help() string {
	return `Later submissions show their hidden points too, so close the assignment first.

Example:
  palestra course release ai lab1`
}

func (cmd *releaseCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.ReleaseResultsRequest{Course: cmd.Course, Assignment: cmd.Assignment, Undo: cmd.Undo}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.ReleaseResults, request)
	return err
}
