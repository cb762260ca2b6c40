package playcmd

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// venue returns where a series that begins with a spec is played: here, or on a server.
func (f *seriesFlags) venue(ctx context.Context, c *console.Console, config seat.Config, first *matchv1.Spec) (_ batch.Batch, stop func(), _ error) {
	if f.Away.Server == "" {
		matchRunner, stop := local.NewRunner(config)
		if err := matchRunner.Check(first); err != nil {
			stop()
			return batch.Batch{}, nil, console.BadInput(err)
		}
		here := batch.Batch{Player: matchRunner, Cores: runtime.GOMAXPROCS(0), Parallel: f.Parallel}
		if f.Games == 1 && runner.Cores(first) == 1 && !f.Page.Watch {
			// One match is one thread's work. More would only wake each other at every turn.
			runtime.GOMAXPROCS(1)
		}
		return here, stop, nil
	}

	joins := slices.ContainsFunc(first.GetSeats(), func(s *matchv1.Seat) bool { return s.GetAgent() == string(seat.Join) })
	switch {
	case f.InProcess, f.Trace, f.Sandbox:
		return batch.Batch{}, nil, console.BadInput(errors.New("--in-process, --trace and --sandbox are for matches played here, and not with --server"))
	case joins && f.Games > 1:
		return batch.Batch{}, nil, console.BadInput(errors.New("a ticket is for one match: for more games with join, run a tournament"))
	}
	conn, err := f.Away.Connect(ctx)
	if err != nil {
		return batch.Batch{}, nil, err
	}
	return batch.Batch{Player: f.Away.Player(c, conn), Parallel: cmp.Or(f.Parallel, remote.Parallel), Attempts: 1}, func() { conn.Close() }, nil
}
