package coursecmd

import (
	"context"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type deleteCommand struct {
	courseArgument
	Assignment string `help:"The assignment to delete." xor:"what" required:"" placeholder:"NAME"`
	Everything bool   `help:"Delete the whole course. For admins." xor:"what" required:""`
	Yes        bool   `required:"" help:"Confirm it: this cannot be undone."`
	courseFlags
}

// Help returns the details and examples for --help.
func (deleteCommand) Help() string {
	return `Removes submissions, reports, replays and marks too. Backups keep their copies.

Examples:
  palestra course delete ai --assignment lab1 --yes
  palestra course delete ai --everything --yes`
}

func (cmd *deleteCommand) Run(ctx context.Context, c *console.Console) error {
	if cmd.Everything {
		request := &coursev1.DeleteCourseRequest{Course: cmd.Course}
		_, err := call(ctx, c, cmd.courseFlags, courses.Client.DeleteCourse, request)
		return err
	}
	request := &coursev1.DeleteAssignmentRequest{Course: cmd.Course, Assignment: cmd.Assignment}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.DeleteAssignment, request)
	return err
}
