// Package pace decides how long a knight agent thinks about a move.
package pace

import (
	"context"
	"math"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
)

const (
	// MaxThreads bounds the threads option of every search.
	MaxThreads = 64

	// roundTrip is the least time that is reserved on every move, for the messages' round trip.
	roundTrip = 2 * time.Millisecond
	// maxStallReserve is the most time that is reserved in addition, for a busy machine.
	maxStallReserve = 250 * time.Millisecond
)

// Pacer budgets the moves of one agent in one match.
type Pacer struct {
	clock agent.Clock
	now   func() time.Time
	// expected is what the referee will have charged if the last move kept its budget.
	expected time.Duration
	// delay is the most by which a recent move cost more than that.
	delay time.Duration
}

// New returns the pacer for a match.
func New(start agent.Start) *Pacer {
	return &Pacer{clock: start.Clock, now: start.Now, expected: math.MaxInt64}
}

// Budget returns how long to think about an observation. A bank is shared evenly among
// the moves that are still to be played. Where moves have been charged more than their
// budgets, as on a slow network or a crowded machine, it keeps back that much more.
func (p *Pacer) Budget(obs *agent.Observation) time.Duration {
	p.delay = max(p.delay-p.delay/32, obs.TimeUsed-p.expected)
	overhead := max(roundTrip, p.delay)
	// One long stall must not stop it thinking for many moves.
	budget := max(usable(obs.TimeLeft)-overhead, (usable(obs.TimeLeft)-roundTrip)/8)
	if p.clock.Bank > 0 {
		moves := time.Duration(max(1, (knights.PlyLimit-obs.Knights.Ply()+1)/2))
		share := (usable(obs.BankLeft) + (moves-1)*p.clock.Increment) / moves
		budget = min(budget, share-overhead)
	}
	budget = max(0, budget)
	p.expected = obs.TimeUsed + budget
	return budget
}

func usable(left time.Duration) time.Duration { return left - min(left/5, maxStallReserve) }

// Timer returns a timer that expires when the move's budget is spent or the match ends.
func (p *Pacer) Timer(ctx context.Context, obs *agent.Observation) Timer {
	return Timer{ended: ctx.Done(), now: p.now, deadline: p.now().Add(p.Budget(obs))}
}
