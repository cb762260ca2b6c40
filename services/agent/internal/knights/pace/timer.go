package pace

import (
	"context"
	"runtime"
	"time"
)

// yieldInterval is how many checks of a timer make about half a millisecond of search.
const yieldInterval = 16

// Timer tells a search when to stop. Each thread needs a copy of its own.
type Timer struct {
	ended    <-chan struct{}
	now      func() time.Time // nil if the clock does not count
	deadline time.Time
	checks   int
}

// Untimed returns a timer that expires only when the match ends. A repeatable search
// uses it: to lose on time is better than to play another move on a slow machine.
func Untimed(ctx context.Context) Timer { return Timer{ended: ctx.Done()} }

// Part returns a timer that expires when the fraction parts/of of t's remaining time has passed.
func (t Timer) Part(parts, of int) Timer {
	if t.now != nil {
		now := t.now()
		t.deadline = now.Add(t.deadline.Sub(now) / time.Duration(of) * time.Duration(parts))
	}
	return t
}

// Expired reports whether the search must stop. Now and then it also lets other
// goroutines run: Go would give each search 10 ms at a time, and in a service with more
// matches than cores their answers would wait behind each other.
func (t *Timer) Expired() bool {
	t.checks++
	if t.checks%yieldInterval == 0 {
		runtime.Gosched()
	}
	select {
	case <-t.ended:
		return true
	default:
		return t.now != nil && !t.now().Before(t.deadline)
	}
}
