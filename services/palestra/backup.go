package main

import (
	"context"

	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

type backupCommand struct {
	To string `arg:"" placeholder:"DIR" help:"A folder that does not exist yet."`
	dataFlag
}

func (backupCommand) Help() string {
	return `A backup is a data folder: to restore it, serve it, or move it into the old one's place.

Example:
  palestra backup /backups/monday --data /var/lib/palestra`
}

func (b *backupCommand) Run(ctx context.Context, c *console) error {
	if err := refereeservice.CheckData(b.Data); err != nil {
		return badInput(err)
	}
	if err := refereeservice.Backup(ctx, b.Data, b.To); err != nil {
		return err
	}
	c.say("Copied %s to %s.", b.Data, b.To)
	return nil
}
