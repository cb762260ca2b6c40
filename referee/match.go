package referee

import (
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
	// Now returns the time since any fixed moment. Agents are charged by it, so
	// one that stands still while the referee is stalled spares them the stall.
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
	talks := make([]*conversation, len(m.Seats))
	contexts := make([]context.Context, len(m.Seats))
	for i, seat := range m.Seats {
		var release func()
		talks[i], contexts[i], release = newConversation(ctx, seat, m.Spec.GetSeats()[i], m.Now)
		defer release()
	}
	recorder := newRecorder(&m)

	errs := make([]error, len(talks))
	inParallel(len(talks), func(i int) { errs[i] = talks[i].settle(talks[i].greet(contexts[i], m.start(i))) })
	err := errors.Join(errs...)
	for err == nil && ctx.Err() == nil && !anyFailed(talks) && m.Game.ToAct() != 0 {
		seat := m.Game.ToAct()
		action, cost, turnErr := talks[seat-1].playTurn(contexts[seat-1], m.Game)
		if turnErr == nil {
			recorder.add(seat, cost, action.GetNote())
		}
		err = talks[seat-1].settle(turnErr)
	}
	// A match that is called off takes its agents down, which is not their failure.
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}

	result := score(m.Game, talks)
	inParallel(len(talks), func(i int) { talks[i].farewell(ctx, result, result.GetSeats()[i]) })
	return recorder.finish(result), nil
}

func (m *Match) check() error {
	if want := m.Game.Seats(); len(m.Seats) != want || len(m.Spec.GetSeats()) != want {
		return fmt.Errorf("%s has %d seats, but the match has %d and its spec %d", m.Game.Name(), want, len(m.Seats), len(m.Spec.GetSeats()))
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

func anyFailed(talks []*conversation) bool {
	for _, talk := range talks {
		if talk.failure != nil {
			return true
		}
	}
	return false
}

func score(game Game, talks []*conversation) *matchv1.Result {
	failed := make([]bool, len(talks))
	for i, talk := range talks {
		failed[i] = talk.failure != nil
	}
	result := game.Result(failed)
	for i, talk := range talks {
		talk.report(result.GetSeats()[i])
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
