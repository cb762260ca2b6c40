package coursecmd

import (
	"context"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type courseTeamsCommand struct {
	assignmentArguments
	File string `arg:"" optional:"" help:"A roster of the students to move. Default: the course's roster."`
	columnFlag
	Apply bool `help:"Make the change. Without this, it is only shown."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseTeamsCommand) Help() string {
	return `From its first submission, an assignment keeps its teams through every roster import.
This changes them for one assignment. Each submission goes with the student who sent it.

Example:
  palestra course teams ai lab1
  palestra course teams ai lab1 --apply`
}

func (k *courseTeamsCommand) Run(ctx context.Context, c *console.Console) error {
	file, err := readRosterFile(k.File)
	if err != nil {
		return err
	}
	response, err := ask(ctx, c, k.courseFlags, courses.Client.ChangeTeams, &coursev1.ChangeTeamsRequest{
		Course: k.Course, Assignment: k.Assignment, File: file, Columns: k.Column, Apply: k.Apply,
	})
	if err != nil {
		return err
	}
	if err := c.PrintResponse(k.JSON, response, courses.TeamChanges(response)); err != nil {
		return err
	}
	if !k.Apply && len(response.GetChanges()) > 0 {
		c.Say("Nothing has changed yet. Run the same command with --apply.")
	}
	return nil
}
