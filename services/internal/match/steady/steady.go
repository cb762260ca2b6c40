// Package steady is a clock that stands still while this process does. A laptop's
// lid, a paused machine or a starved referee then costs no agent its time.
package steady

import (
	"sync"
	"time"
)

const (
	// pulse is how often a held clock looks at the time.
	pulse = 10 * time.Millisecond
	// tolerance is the longest gap between two looks that still counts in full.
	// It is below the default margin, so a stall alone cannot forfeit a turn.
	tolerance = 30 * time.Millisecond
)

// Clock measures the time for which the process has been running.
type Clock struct {
	real func() time.Time

	mu      sync.Mutex
	looked  time.Time
	elapsed time.Duration
	holders int
	timer   *time.Timer
}

// New returns a clock that follows now.
func New(now func() time.Time) *Clock { return &Clock{real: now, looked: now()} }

// Now returns the time since New, less stalls. It keeps time only while it is held.
func (c *Clock) Now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.real()
	c.elapsed += min(now.Sub(c.looked), tolerance)
	c.looked = now
	return c.elapsed
}

// Hold keeps the clock's pulse going until release is called, so that an idle
// process never wakes.
func (c *Clock) Hold() (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.holders++
	if c.timer == nil {
		c.timer = time.AfterFunc(pulse, c.beat)
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.holders--
	}
}

func (c *Clock) beat() {
	c.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.holders == 0 {
		c.timer = nil
		return
	}
	c.timer.Reset(pulse)
}
