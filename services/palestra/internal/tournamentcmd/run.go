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

type tournamentRunCommand struct {
	File string `arg:"" help:"The tournament's file."`
	standingsFlags
	flags.DataFolder
	Playing flags.Worker `embed:"" group:"Here"`
	Away    flags.Remote `embed:"" group:"On a server"`
}

func (tournamentRunCommand) Help() string {
	return `Run it again to resume it. If the file or an agent's files have changed, that starts a new tournament. On a server it goes on after Ctrl-C.

Examples:
  palestra tournament run cup.yaml --csv standings.csv
  palestra tournament run cup.yaml --server host:7400`
}

func (t *tournamentRunCommand) Run(ctx context.Context, c *console.Console) error {
	definition, warnings, err := tournament.Read(c.Games, t.File)
	if err != nil {
		return console.BadInput(err)
	}
	for _, warning := range warnings {
		c.Say("warning: %s", warning)
	}
	if err := t.probe(); err != nil {
		return err
	}
	if t.Away.Server != "" {
		conn, err := t.Away.Connect(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		return t.play(ctx, c, conn, definition)
	}

	service, err := t.startHere(ctx, c, definition)
	if err != nil {
		return err
	}
	return errors.Join(t.play(ctx, c, service.Admin, definition), service.Close())
}

// startHere starts a referee service for this command alone.
func (t *tournamentRunCommand) startHere(ctx context.Context, c *console.Console, definition *refereev1.TournamentDefinition) (*refereeservice.Service, error) {
	has := func(kind seat.Kind) bool {
		return slices.ContainsFunc(definition.GetEntrants(), func(e *refereev1.Entrant) bool {
			address, _ := seat.Parse(e.GetAgent())
			return address.Kind == kind
		})
	}
	if has(seat.Join) {
		return nil, console.BadInput(errors.New("an agent can dial in only to a server: run `palestra serve`, and add --server"))
	}
	if _, err := t.Playing.CoreCount(1); err != nil {
		return nil, err
	}
	config, err := t.ServiceConfig(c)
	if err == nil {
		err = t.Playing.AddTo(&config)
	}
	if err != nil {
		return nil, err
	}
	// Known before the start, so that a need that is not met is known to be final.
	var abilities []string
	if has(seat.Path) || has(seat.Files) {
		if _, err := config.Seats.Sandbox.Level(); err != nil {
			return nil, err
		}
		abilities = config.Worker.Abilities()
	}
	config.Worker.Standing, config.Worker.Abilities = abilities, func() []string { return nil }
	service, err := refereeservice.Start(ctx, config)
	if errors.Is(err, refereeservice.ErrInUse) {
		err = fmt.Errorf("%w: add --server to use that one, or name another folder with --data", err)
	}
	return service, err
}

func (t *tournamentRunCommand) play(ctx context.Context, c *console.Console, conn *grpc.ClientConn, definition *refereev1.TournamentDefinition) error {
	o := organiser.Organiser{
		Player: t.Away.Player(c, conn), Admin: refereev1.NewAdminServiceClient(conn),
		Alone: t.Away.Server == "", Say: func(news string) { c.Say("%s", news) },
	}
	begun, err := o.Begin(ctx, definition)
	if errors.Is(err, organiser.ErrEntrant) {
		return console.BadInput(err)
	} else if err != nil {
		return err
	}

	bar := c.Progress(int(begun.GetMatches()-begun.GetFinished()), "matches")
	ended, err := o.Follow(ctx, begun.GetId(), func(now *refereev1.Tournament) {
		left := int(now.GetMatches() - now.GetFinished())
		done := max(0, int(now.GetFinished())-int(begun.GetFinished()))
		bar.ChangeMax(max(1, done+left))
		_ = bar.Set(done)
	})
	_ = bar.Finish()
	if err != nil {
		return err
	}
	return errors.Join(t.write(c, ended), o.Verdict(ctx, ended))
}
