package main

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// venue returns where a series that begins with a spec is played: here, or on a server.
func (f *seriesFlags) venue(ctx context.Context, c *console, config seat.Config, first *matchv1.Spec) (_ batch.Batch, stop func(), _ error) {
	if f.Away.Server == "" {
		local, stop := newRunner(config)
		if err := local.Check(first); err != nil {
			stop()
			return batch.Batch{}, nil, badInput(err)
		}
		here := batch.Batch{Player: local, Cores: runtime.GOMAXPROCS(0), Parallel: f.Parallel}
		if f.Games == 1 && runner.Cores(first) == 1 && !f.Page.Watch {
			// One match is one thread's work. More would only wake each other at every turn.
			runtime.GOMAXPROCS(1)
		}
		return here, stop, nil
	}

	joins := slices.ContainsFunc(first.GetSeats(), func(s *matchv1.Seat) bool { return s.GetAgent() == string(seat.Join) })
	switch {
	case f.InProcess, f.Trace, f.Sandbox:
		return batch.Batch{}, nil, badInput(errors.New("--in-process, --trace and --sandbox are for matches played here, and not with --server"))
	case joins && f.Games > 1:
		return batch.Batch{}, nil, badInput(errors.New("a ticket is for one match: for more games with join, run a tournament"))
	}
	conn, err := f.Away.connect(ctx)
	if err != nil {
		return batch.Batch{}, nil, err
	}
	return batch.Batch{Player: f.Away.player(c, conn), Parallel: cmp.Or(f.Parallel, remote.Parallel), Attempts: 1}, func() { conn.Close() }, nil
}

// accessFlags let the referee in to agent services that are guarded.
type accessFlags struct {
	AgentToken string `env:"PALESTRA_AGENT_TOKEN" placeholder:"TOKEN" help:"The token that an agent service asks for."`
	AgentCA    string `placeholder:"FILE" help:"The certificates that may sign a grpcs:// service's."`
}

// access returns nil if no flag is given.
func (f accessFlags) access() (access *matchv1.Access, err error) {
	if f == (accessFlags{}) {
		return nil, nil
	}
	access = &matchv1.Access{Token: f.AgentToken}
	if f.AgentCA != "" {
		access.Ca, err = textfile.Read(f.AgentCA, maxPEMBytes)
	}
	return access, err
}

// grant gives the access to every agent service in the specs that spec makes.
func (f accessFlags) grant(spec func(int) *matchv1.Spec) (func(int) *matchv1.Spec, error) {
	access, err := f.access()
	return func(n int) *matchv1.Spec {
		made := spec(n)
		for _, s := range made.GetSeats() {
			if address, _ := seat.Parse(s.GetAgent()); address.Remote() {
				s.Access = access
			}
		}
		return made
	}, err
}
