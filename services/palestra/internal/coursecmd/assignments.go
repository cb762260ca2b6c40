package coursecmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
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
	var zip bytes.Buffer
	err = handout.Files(a.Files()).WriteZip(&zip)
	return zip.Bytes(), err
}

type coursePublishCommand struct {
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

func (coursePublishCommand) Help() string {
	return `The late policy is the one in assignment.yaml. Terms that are not given stay as they were.

Example:
  palestra course publish ai lab1 ./lab1 --due "2027-03-01 23:59" --per-day 5 --counts best`
}

func (k *coursePublishCommand) Run(ctx context.Context, c *console.Console) error {
	zip, err := zipAssignment(c, k.Folder)
	if err != nil {
		return err
	}
	return k.call(ctx, c, func(client courses.Client) error {
		published, err := client.Publish(ctx, &coursev1.PublishAssignmentRequest{Course: k.Course, Assignment: k.Assignment, Terms: &coursev1.Terms{
			Zone: k.Zone, Opens: k.Opens, Due: k.Due, Closes: k.Closes, PerDay: k.PerDay, Counts: k.Counts, Teams: k.Teams, Leaderboard: k.Leaderboard,
		}}, zip)
		if err != nil {
			return err
		}
		return c.PrintResponse(k.JSON, published, courses.Terms(published))
	})
}

type courseHandoutCommand struct {
	assignmentArguments
	Out string `placeholder:"FILE" help:"The zip to write. Default: ASSIGNMENT.zip."`
	courseFlags
}

func (courseHandoutCommand) Help() string { return "Example:\n  palestra course handout ai lab1" }

func (k *courseHandoutCommand) Run(ctx context.Context, c *console.Console) error {
	return k.call(ctx, c, func(client courses.Client) error {
		zip, err := courses.Download(ctx, client.GetHandout, &coursev1.GetHandoutRequest{Course: k.Course, Assignment: k.Assignment})
		if err != nil {
			return err
		}
		return deliver(c, cmp.Or(k.Out, k.Assignment+".zip"), 0o644, zip)
	})
}

type courseExtendCommand struct {
	assignmentArguments
	Student string `arg:"" help:"An id, an email, a full name or a team."`
	Due     string `arg:"" help:"Their due time, or none to take the extension away."`
	Reason  string `help:"For the audit log."`
	courseFlags
}

func (courseExtendCommand) Help() string {
	return `It also holds for what they have already submitted.

Example:
  palestra course extend ai lab1 s1@example.edu "2027-03-04 23:59" --reason illness`
}

func (k *courseExtendCommand) Run(ctx context.Context, c *console.Console) error {
	if k.Due == "none" {
		k.Due = ""
	}
	_, err := ask(ctx, c, k.courseFlags, courses.Client.ExtendDeadline,
		&coursev1.ExtendDeadlineRequest{Course: k.Course, Assignment: k.Assignment, Student: k.Student, Due: k.Due, Reason: k.Reason})
	return err
}

type courseRegradeCommand struct {
	assignmentArguments
	Folder  string `arg:"" optional:"" help:"The corrected assignment. Default: the same files."`
	Fresh   bool   `xor:"step" help:"Play every match again, even those that have not changed."`
	Preview bool   `xor:"step" help:"Show again what the regrade that was started would change."`
	Apply   bool   `xor:"step" help:"Make its marks the marks."`
	Discard bool   `xor:"step" help:"Forget it."`
	courseFlags
}

func (courseRegradeCommand) Help() string {
	return `No mark changes until --apply. The regrade goes on if this command is stopped.

Example:
  palestra course regrade ai lab1 ./lab1
  palestra course regrade ai lab1 --apply`
}

func (k *courseRegradeCommand) Run(ctx context.Context, c *console.Console) error {
	started := k.Preview || k.Apply || k.Discard
	if started && k.Folder != "" {
		return console.BadInput(errors.New("first give the folder alone, to see what changes; then --apply or --discard"))
	}
	zip, err := zipAssignment(c, k.Folder)
	if err != nil {
		return err
	}
	return k.call(ctx, c, func(client courses.Client) error {
		if !started {
			if err := client.Regrade(ctx, &coursev1.StartRegradeRequest{Course: k.Course, Assignment: k.Assignment, Fresh: k.Fresh}, zip); err != nil {
				return err
			}
		}
		if !k.Discard {
			if err := k.preview(ctx, c, client); err != nil {
				return err
			}
		}
		if !k.Apply && !k.Discard {
			c.Say("Nothing has changed yet. Run `palestra course regrade %s %s --apply`, or --discard.", k.Course, k.Assignment)
			return nil
		}
		_, err := client.FinishRegrade(ctx, &coursev1.FinishRegradeRequest{Course: k.Course, Assignment: k.Assignment, Discard: k.Discard})
		return err
	})
}

func (k *courseRegradeCommand) preview(ctx context.Context, c *console.Console, client courses.Client) error {
	after, err := awaitMarks(ctx, c, client, &coursev1.GetMarksRequest{Course: k.Course, Assignment: k.Assignment, Regrade: true})
	if err != nil {
		return err
	}
	before, err := client.GetMarks(ctx, &coursev1.GetMarksRequest{Course: k.Course, Assignment: k.Assignment})
	if err != nil {
		return err
	}
	changes, text := courses.Changes(before.GetMarks(), after.GetMarks()), ""
	if len(changes) > 0 {
		text = courses.Preview(changes)
	}
	warnOf(c, after)
	return c.Print(text + fmt.Sprintf("The regrade changes %d of %s.\n", len(changes), english.Plural(len(after.GetMarks()), "mark", "marks")))
}

type courseReleaseCommand struct {
	assignmentArguments
	Undo bool `help:"Hide them again."`
	courseFlags
}

func (courseReleaseCommand) Help() string {
	return `Later submissions show their hidden points too, so close the assignment first.

Example:
  palestra course release ai lab1`
}

func (k *courseReleaseCommand) Run(ctx context.Context, c *console.Console) error {
	_, err := ask(ctx, c, k.courseFlags, courses.Client.ReleaseResults, &coursev1.ReleaseResultsRequest{Course: k.Course, Assignment: k.Assignment, Undo: k.Undo})
	return err
}
