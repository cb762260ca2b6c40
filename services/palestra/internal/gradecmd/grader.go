package gradecmd

import (
	"context"
	"fmt"

	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// gradeLocally has a job's matches played on this machine, if that has the assignment's environment.
func gradeLocally(
	ctx context.Context, c *console.Console, job *offline.Job, box *sandbox.Sandbox,
) (stop func(), err error) {
	config, err := local.SeatConfig(c)
	if err != nil {
		return nil, err
	}
	matchRunner, stop := local.NewRunner(job.SeatConfig(config, box))
	wanted := job.Assignment.Environment
	if err := matchRunner.TryEnvironment(ctx, wanted); err != nil {
		stop()
		return nil, fmt.Errorf("submissions would not have their environment: %w", err)
	}
	if name := wanted.GetName(); name != "" && box.Environments()[toolchain.Name(name)] == "" {
		c.Say("note: no --environment is called %s, so this machine's own runtimes are used. "+
			"They have all that the assignment lists.", name)
	}
	job.Grader = &grading.Grader{Player: matchRunner, Store: job.Folder, BuiltIns: agentservice.BuiltIns()}
	return stop, nil
}

// gradeRemotely has a job's matches played by a server's workers.
func gradeRemotely(
	ctx context.Context, c *console.Console, job *offline.Job, server flags.Remote,
) (stop func(), err error) {
	conn, err := server.Connect(ctx)
	if err != nil {
		return nil, err
	}
	player := server.Player(c, conn)
	player.Bundles = job.Folder.Bundle
	// The server tries each match again itself.
	job.Grader = &grading.Grader{Player: player, Attempts: 1, Store: job.Folder, BuiltIns: agentservice.BuiltIns()}
	return func() { conn.Close() }, nil
}
