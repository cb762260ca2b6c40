package coursecmd

import (
	"context"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type teamsCommand struct {
	assignmentArguments
	File string `arg:"" optional:"" help:"A roster of the students to move. Default: the course's roster."`
	columnFlag
	Apply bool `help:"Make the change. Without this, it is only shown."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (teamsCommand) Help() string {
	return `From its first submission, an assignment keeps its teams through every roster import.
This changes them for one assignment. Each submission goes with the student who sent it.

Example:
  palestra course teams ai lab1
  palestra course teams ai lab1 --apply`
}

func (cmd *teamsCommand) Run(ctx context.Context, c *console.Console) error {
	file, err := readRosterFile(cmd.File)
	if err != nil {
		return err
	}
	request := &coursev1.ChangeTeamsRequest{
		Course:     cmd.Course,
		Assignment: cmd.Assignment,
		File:       file,
		Columns:    cmd.Column,
		Apply:      cmd.Apply,
	}
	response, err := call(ctx, c, cmd.courseFlags, courses.Client.ChangeTeams, request)
	if err != nil {
		return err
	}
	if err := c.PrintResponse(cmd.JSON, response, courses.TeamChanges(response)); err != nil {
		return err
	}
	if !cmd.Apply && len(response.GetChanges()) > 0 {
		c.Say("Nothing has changed yet. Run the same command with --apply.")
	}
	return nil
}
