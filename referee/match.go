package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// ProtocolRevision is the revision of the agent protocol that the referee speaks.
const ProtocolRevision = 1

// Match is all that Play needs.
type Match struct {
	// ID is told to the agents, so it must reveal nothing.
	ID    string
	Spec  *matchv1.Spec
	Game  Game   // made from Spec's set-up
	Seats []Seat // one for each of Spec's seats
	// Now returns the time since any fixed moment. Agents are charged by this clock. If it stops
	// while the referee is stalled, they are not charged for the stall.
	Now func() time.Duration
	// Progress, if set, gets the record so far: before the first step and after
	// each one. It may keep the record, and must not block.
	Progress func(Record)
}

// Play plays a match to its end and closes its seats. An agent's failure is part of
// the result. An error means that there is no result, through no agent's fault.
func Play(ctx context.Context, m Match) (*Record, error) {
	defer inParallel(len(m.Seats), func(i int) { m.Seats[i].Close() })
	if err := m.check(); err != nil {
		return nil, err
	}
	conversations := make([]*conversation, len(m.Seats))
	contexts := make([]context.Context, len(m.Seats))
	for i, seat := range m.Seats {
		var release func()
		conversations[i], contexts[i], release = newConversation(ctx, seat, m.Spec.GetSeats()[i], m.Now)
		defer release()
	}
	recorder := newRecorder(&m)
	if err := ApplyHistory(m.Game, m.Spec.GetHistory(), func(seat int) { recorder.add(seat, 0, "") }); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}

	errs := make([]error, len(conversations))
	inParallel(len(conversations), func(i int) {
		err := conversations[i].handshake(contexts[i], m.start(i))
		errs[i] = conversations[i].storeFailure(err)
	})
	err := errors.Join(errs...)
	for err == nil && ctx.Err() == nil && !anyFailed(conversations) && m.Game.ToAct() != 0 {
		seat := m.Game.ToAct()
		action, cost, turnErr := conversations[seat-1].playTurn(contexts[seat-1], m.Game)
		if turnErr == nil {
			recorder.add(seat, cost, action.GetNote())
		}
		err = conversations[seat-1].storeFailure(turnErr)
	}
	// Cancelling a match kills its agents, so what looks like their failure is not one.
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}

	result := score(m.Game, conversations)
	inParallel(len(conversations), func(i int) { conversations[i].sendEnd(ctx, result, result.GetSeats()[i]) })
	return recorder.finish(result), nil
}

func (m *Match) check() error {
	if want := m.Game.Seats(); len(m.Seats) != want || len(m.Spec.GetSeats()) != want {
		return fmt.Errorf("%s has %d seats, but the match has %d and its spec %d",
			m.Game.Name(), want, len(m.Seats), len(m.Spec.GetSeats()))
	}
	for i, seat := range m.Spec.GetSeats() {
		if err := CheckClock(seat.GetClock()); err != nil {
			return fmt.Errorf("seat %d: %w", i+1, err)
		}
	}
	return nil
}

// start returns the start message for the seat at index i.
func (m *Match) start(i int) *agentv1.Start {
	seat := m.Spec.GetSeats()[i]
	start := &agentv1.Start{
		MatchId: m.ID, Game: m.Game.Name(), Seat: uint32(i + 1), Seats: uint32(len(m.Seats)),
		Seed: seat.GetSeed(), ProtocolRevision: ProtocolRevision,
		Clock: &agentv1.TimeControl{
			MoveSeconds:      seat.GetClock().GetMoveSeconds(),
			BankSeconds:      seat.GetClock().GetBankSeconds(),
			IncrementSeconds: seat.GetClock().GetIncrementSeconds(),
		},
	}
	m.Game.Brief(start)
	return start
}

func anyFailed(conversations []*conversation) bool {
	for _, c := range conversations {
		if c.failure != nil {
			return true
		}
	}
	return false
}

func score(game Game, conversations []*conversation) *matchv1.Result {
	failed := make([]bool, len(conversations))
	for i, c := range conversations {
		failed[i] = c.failure != nil
	}
	result := game.Result(failed)
	for i, c := range conversations {
		c.report(result.GetSeats()[i])
	}
	return result
}

// inParallel calls f for 0 to n-1, so that no seat waits for another.
func inParallel(n int, f func(i int)) {
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { f(i) })
	}
	all.Wait()
}
