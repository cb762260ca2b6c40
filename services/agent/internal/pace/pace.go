// Package pace decides how long a knight agent thinks about a move.
package pace

import (
	"context"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
)

const (
	// MaxThreads bounds the threads option of every search.
	MaxThreads = 64

	// trip is kept back from every move, for the messages' way there and back.
	trip = 2 * time.Millisecond
	// stall is the most that is kept back besides, for a busy machine.
	stall = 250 * time.Millisecond
)

// Budget returns how long to think about an observation. A bank is shared evenly
// among the moves that are still to be played.
func Budget(clock agent.Clock, obs *agent.Observation) time.Duration {
	budget := usable(obs.TimeLeft)
	if clock.Bank > 0 {
		moves := time.Duration(max(1, (knights.PlyLimit-obs.Knights.Ply()+1)/2))
		share := (usable(obs.BankLeft) + (moves-1)*clock.Increment) / moves
		budget = min(budget, share-trip)
	}
	return max(0, budget)
}

func usable(left time.Duration) time.Duration { return left - min(left/8, stall) - trip }

// Timer tells a search when to stop. Threads may share one.
type Timer struct {
	ended    <-chan struct{}
	now      func() time.Time // nil if the clock does not count
	deadline time.Time
}

// Timed returns a timer that expires when the move's budget is spent or the match ends.
func Timed(ctx context.Context, start agent.Start, obs *agent.Observation) Timer {
	return Timer{ended: ctx.Done(), now: start.Now, deadline: start.Now().Add(Budget(start.Clock, obs))}
}

// Untimed returns a timer that expires only when the match ends. A repeatable search
// uses it: to lose on time is better than to play another move on a slow machine.
func Untimed(ctx context.Context) Timer { return Timer{ended: ctx.Done()} }

// Half returns a timer that expires when half of t's remaining time has passed.
func (t Timer) Half() Timer {
	if t.now != nil {
		t.deadline = t.deadline.Add(-t.deadline.Sub(t.now()) / 2)
	}
	return t
}

// Expired reports whether the search must stop.
func (t Timer) Expired() bool {
	select {
	case <-t.ended:
		return true
	default:
		return t.now != nil && !t.now().Before(t.deadline)
	}
}
