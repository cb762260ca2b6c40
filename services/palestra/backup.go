package main

import (
	"context"
	"errors"

	"golang.org/x/term"

	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

type backupCommand struct {
	To string `arg:"" placeholder:"DIR" help:"A folder that does not exist yet, or - for a tar archive on standard output."`
	dataFlag
}

func (backupCommand) Help() string {
	return `A backup is a data folder: to restore it, serve it, or move it into the old one's place.

Examples:
  palestra backup /backups/monday --data /var/lib/palestra
  kubectl exec referee-0 -- palestra backup - >monday.tar`
}

func (b *backupCommand) Run(ctx context.Context, c *console) error {
	if err := refereeservice.CheckData(b.Data); err != nil {
		return badInput(err)
	}
	if b.To == "-" {
		// A terminal, as that of `kubectl exec -t`, would also damage the archive.
		if term.IsTerminal(int(c.out.Fd())) {
			return badInput(errors.New("the archive would go to a terminal: add >FILE, and leave out the -t of kubectl or docker"))
		}
		return refereeservice.BackupTar(ctx, b.Data, c.out)
	}
	if err := refereeservice.Backup(ctx, b.Data, b.To); err != nil {
		return err
	}
	c.say("Copied %s to %s.", b.Data, b.To)
	return nil
}
