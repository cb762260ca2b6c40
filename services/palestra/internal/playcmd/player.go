package playcmd

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// newBatch returns what plays a series that begins with some specs, here or on a server, and a
// function that releases it.
func (g *gameCommand) newBatch(
	ctx context.Context, c *console.Console, config seat.Config, samples []*matchv1.Spec,
) (batch.Batch, func(), error) {
	if g.Remote.Server == "" {
		return g.localBatch(config, samples)
	}
	if err := g.checkRemote(seatsOf(samples)); err != nil {
		return batch.Batch{}, nil, console.BadInput(err)
	}
	conn, err := g.Remote.Connect(ctx)
	if err != nil {
		return batch.Batch{}, nil, err
	}
	player := g.Remote.Player(c, conn)
	if own, ok := g.kind.(*external.Kind); ok {
		player.GameFiles = own.Bundles()
	}
	matches := batch.Batch{
		Player:   player,
		Parallel: cmp.Or(g.Parallel, remote.Parallel),
		Attempts: 1, // the server retries a match itself
	}
	return matches, func() { conn.Close() }, nil
}

func (g *gameCommand) localBatch(config seat.Config, samples []*matchv1.Spec) (batch.Batch, func(), error) {
	matchRunner, stop := local.NewRunner(config)
	for _, spec := range samples {
		if err := matchRunner.Check(spec); err != nil {
			stop()
			return batch.Batch{}, nil, console.BadInput(err)
		}
	}
	first := samples[0]
	matches := batch.Batch{Player: matchRunner, Cores: runtime.GOMAXPROCS(0), Parallel: g.Parallel}
	if g.Games == 1 && game.IsProgram(first) {
		matches.Attempts = 1 // its author is waiting to hear what went wrong
	}
	oneAtATime := g.Games == 1 || g.Parallel == 1
	if oneAtATime && runner.Cores(first) == 1 && !g.Page.Watch {
		// One match is one thread's work. More would only wake each other at every turn.
		runtime.GOMAXPROCS(1)
	}
	return matches, stop, nil
}

// checkRemote returns an error if the flags ask for something that a server cannot do.
func (g *gameCommand) checkRemote(seats []*matchv1.Seat) error {
	joins := func(s *matchv1.Seat) bool { return s.GetAgent() == string(seat.Join) }
	switch {
	case g.InProcess, g.Trace, g.Sanitize, g.Sandbox:
		return errors.New("--in-process, --trace, --sanitize and --sandbox are for matches played here, " +
			"and not with --server")
	case g.Games > 1 && slices.ContainsFunc(seats, joins):
		return errors.New("a ticket is for one match: for more games with join, run a tournament")
	}
	return nil
}
