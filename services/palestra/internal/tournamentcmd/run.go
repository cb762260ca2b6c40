package tournamentcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/organiser"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

type runCommand struct {
	File string `arg:"" help:"The tournament's file."`
	standingsFlags
	flags.DataFolder
	Worker flags.Worker `embed:"" group:"Here"`
	Remote flags.Remote `embed:"" group:"On a server"`
}

// Help returns the details and examples for --help.
func (runCommand) Help() string {
	return `Run it again to resume it. If the file, the game or an agent has changed, that
starts a new tournament. On a server it goes on after Ctrl-C.

Examples:
  palestra tournament run cup.yaml --csv standings.csv
  palestra tournament run cup.yaml --server host:7400`
}

func (t *runCommand) Run(ctx context.Context, c *console.Console) error {
	file, err := tournament.Read(ctx, c.Games, t.File)
	if err != nil {
		return console.BadInput(err)
	}
	for _, warning := range file.Warnings {
		c.Say("warning: %s", warning)
	}
	if err := t.probe(); err != nil {
		return err
	}
	if t.Remote.Server != "" {
		conn, err := t.Remote.Connect(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		return t.play(ctx, c, conn, file)
	}

	service, err := t.startLocalService(ctx, c, file)
	if err != nil {
		return err
	}
	return errors.Join(t.play(ctx, c, service.Admin, file), service.Close())
}

// startLocalService starts a referee service for this command alone.
func (t *runCommand) startLocalService(
	ctx context.Context, c *console.Console, file tournament.File,
) (*refereeservice.Service, error) {
	definition := file.Definition
	if hasEntrant(definition, seat.Join) {
		return nil, console.BadInput(errors.New("an agent can dial in only to a server: " +
			"run `palestra serve`, and add --server"))
	}
	if _, err := t.Worker.CoreCount(1); err != nil {
		return nil, err
	}
	config, err := t.ServiceConfig(c)
	if err == nil {
		err = t.Worker.AddTo(&config)
	}
	if err != nil {
		return nil, err
	}
	// Detect the abilities before the start. A match that the worker cannot play will then never
	// be played, and the command can say so at once.
	var abilities []string
	if len(file.GameFiles) > 0 || hasEntrant(definition, seat.Path) || hasEntrant(definition, seat.Files) {
		if _, err := config.Seats.Sandbox.Level(); err != nil {
			return nil, err
		}
		abilities = config.Worker.Abilities()
	}
	config.Worker.Standing = abilities
	config.Worker.Abilities = func() []string { return nil }
	service, err := refereeservice.Start(ctx, config)
	if errors.Is(err, refereeservice.ErrInUse) {
		err = fmt.Errorf("%w: add --server to use that one, or name another folder with --data", err)
	}
	return service, err
}

// hasEntrant reports whether any entrant's agent has an address of one kind.
func hasEntrant(definition *refereev1.TournamentDefinition, kind seat.Kind) bool {
	return slices.ContainsFunc(definition.GetEntrants(), func(entrant *refereev1.Entrant) bool {
		address, _ := seat.Parse(entrant.GetAgent())
		return address.Kind == kind
	})
}

// play starts or resumes the tournament, waits for its end, and writes its standings.
func (t *runCommand) play(
	ctx context.Context, c *console.Console, conn *grpc.ClientConn, file tournament.File,
) error {
	client := organiser.Organiser{
		Player: t.Remote.Player(c, conn),
		Admin:  refereev1.NewAdminServiceClient(conn),
		Alone:  t.Remote.Server == "",
		Say:    func(message string) { c.Say("%s", message) },
	}
	client.Player.GameFiles = file.GameFiles
	started, err := client.Begin(ctx, file.Definition)
	if errors.Is(err, organiser.ErrEntrant) {
		return console.BadInput(err)
	} else if err != nil {
		return err
	}

	bar := c.Progress(int(started.GetMatches()-started.GetFinished()), "matches")
	ended, err := client.Follow(ctx, started.GetId(), func(latest *refereev1.Tournament) {
		left := int(latest.GetMatches() - latest.GetFinished())
		done := max(0, int(latest.GetFinished())-int(started.GetFinished()))
		bar.ChangeMax(max(1, done+left))
		_ = bar.Set(done)
	})
	_ = bar.Finish()
	if err != nil {
		return err
	}
	return errors.Join(t.write(c, ended), client.Verdict(ctx, ended))
}
