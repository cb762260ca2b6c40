package pace

import (
	"context"
	"time"
)

// Timer tells a search when to stop. Threads may share one.
type Timer struct {
	ended    <-chan struct{}
	now      func() time.Time // nil if the clock does not count
	deadline time.Time
}

// Untimed returns a timer that expires only when the match ends. A repeatable search
// uses it: to lose on time is better than to play another move on a slow machine.
func Untimed(ctx context.Context) Timer { return Timer{ended: ctx.Done()} }

// Part returns a timer that expires when so many parts of t's remaining time have passed.
func (t Timer) Part(parts, of int) Timer {
	if t.now != nil {
		now := t.now()
		t.deadline = now.Add(t.deadline.Sub(now) / time.Duration(of) * time.Duration(parts))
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
