// Package steady is a clock that stops while this process is not running. No agent then
// loses time because a laptop slept, or because the referee could not get a core.
package steady

import (
	"sync"
	"time"
)

const (
	// tickInterval is how often a held clock reads its source.
	tickInterval = 10 * time.Millisecond
	// maxGap is the longest gap between two readings that still counts in full.
	// It is below the default margin, so a stall alone cannot forfeit a turn.
	maxGap = 30 * time.Millisecond
)

// Clock measures the time for which the process has been running.
type Clock struct {
	source func() time.Time

	mu       sync.Mutex
	lastRead time.Time
	elapsed  time.Duration
	holders  int
	timer    *time.Timer
}

// New returns a clock that follows now.
func New(now func() time.Time) *Clock { return &Clock{source: now, lastRead: now()} }

// Now returns the time since New, without the stalls. It keeps time only while it is held.
func (c *Clock) Now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.source()
	c.elapsed += min(now.Sub(c.lastRead), maxGap)
	c.lastRead = now
	return c.elapsed
}

// Hold keeps the clock ticking until release is called. A clock that nobody holds does not
// tick, so that an idle process never wakes.
func (c *Clock) Hold() (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.holders++
	if c.timer == nil {
		c.timer = time.AfterFunc(tickInterval, c.tick)
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.holders--
	}
}

func (c *Clock) tick() {
	c.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.holders == 0 {
		c.timer = nil
		return
	}
	c.timer.Reset(tickInterval)
}
