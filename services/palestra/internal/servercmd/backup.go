package servercmd

import (
	"context"
	"errors"

	"golang.org/x/term"

	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

// Backup is `palestra backup`.
type Backup struct {
	To string `arg:"" placeholder:"DIR" help:"A folder that does not exist yet, or - for a tar archive on standard output."`
	flags.DataFolder
}

// Help returns the details and examples for --help.
func (Backup) Help() string {
	return `A backup is a data folder: to restore it, serve it, or move it into the old one's place.

Examples:
  palestra backup /backups/monday --data /var/lib/palestra
  kubectl exec referee-0 -- palestra backup - >monday.tar`
}

// Run runs the command.
func (b *Backup) Run(ctx context.Context, c *console.Console) error {
	if err := refereeservice.CheckData(b.Data); err != nil {
		return console.BadInput(err)
	}
	if b.To == "-" {
		// A terminal, as that of `kubectl exec -t`, would also damage the archive.
		if term.IsTerminal(int(c.Out.Fd())) {
			return console.BadInput(errors.New("the archive would go to a terminal: " +
				"add >FILE, and leave out the -t of kubectl or docker"))
		}
		return refereeservice.BackupTar(ctx, b.Data, c.Out)
	}
	if err := refereeservice.Backup(ctx, b.Data, b.To); err != nil {
		return err
	}
	c.Say("Copied %s to %s.", b.Data, b.To)
	return nil
}
