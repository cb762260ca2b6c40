package referee

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

const (
	// maxClock bounds every time in a clock.
	maxClock = 7 * 24 * time.Hour
	// maxMeasuredLag bounds what an agent can gain by faking a slow network.
	maxMeasuredLag = 150 * time.Millisecond

	// forever is later than any deadline, and safe to add to.
	forever = time.Duration(math.MaxInt64 / 2)
)

// CheckClock returns an error if a seat cannot be timed by c.
func CheckClock(c *matchv1.Clock) error {
	for _, field := range []struct {
		name    string
		seconds float64
	}{
		{"move time", c.GetMoveSeconds()}, {"bank", c.GetBankSeconds()}, {"increment", c.GetIncrementSeconds()},
		{"margin", c.GetMarginSeconds()}, {"start-up time", c.GetStartupSeconds()}, {"lag", c.GetLagSeconds()},
	} {
		if math.IsNaN(field.seconds) || field.seconds < 0 || field.seconds > maxClock.Seconds() {
			return fmt.Errorf("the %s must be from 0 to %v, not %gs", field.name, maxClock, field.seconds)
		}
	}
	switch {
	case c.GetMoveSeconds() == 0 && c.GetBankSeconds() == 0:
		return errors.New("a clock needs a move time or a bank")
	case c.GetIncrementSeconds() > 0 && c.GetBankSeconds() == 0:
		return errors.New("an increment needs a bank to add to")
	case c.GetStartupSeconds() == 0:
		return errors.New("the start-up time must be above 0")
	}
	return nil
}

// clock keeps the time of one seat. A limit that does not apply has the value forever.
type clock struct {
	move, bank, increment time.Duration
	margin, startup, lag  time.Duration
	untimed               bool

	left time.Duration // of the bank; the margin lets it go below 0
	used time.Duration
}

func newClock(c *matchv1.Clock) clock {
	limit := func(s float64) time.Duration {
		if s == 0 {
			return forever
		}
		return seconds.Duration(s)
	}
	return clock{
		move:      limit(c.GetMoveSeconds()),
		bank:      limit(c.GetBankSeconds()),
		left:      limit(c.GetBankSeconds()),
		increment: seconds.Duration(c.GetIncrementSeconds()),
		margin:    seconds.Duration(c.GetMarginSeconds()),
		startup:   seconds.Duration(c.GetStartupSeconds()),
		lag:       seconds.Duration(c.GetLagSeconds()),
		untimed:   c.GetUntimed(),
	}
}

// timeLeft returns the time that the agent is told it has left, when a turn has lasted for elapsed.
func (c *clock) timeLeft(elapsed time.Duration) time.Duration {
	if c.untimed {
		elapsed = 0
	}
	return max(0, min(c.move, c.left)-max(0, elapsed-c.lag))
}

// setTimes sets the times in an observation.
func (c *clock) setTimes(observation *agentv1.Observation) {
	observation.TimeLeftSeconds = c.timeLeft(0).Seconds()
	observation.TimeUsedSeconds = c.used.Seconds()
	if c.bank != forever {
		observation.BankLeftSeconds = max(0, c.left).Seconds()
	}
}

// turnAllowance returns how long the next turn may take before it forfeits.
func (c *clock) turnAllowance() time.Duration {
	if c.untimed {
		return forever
	}
	return min(c.move, c.left) + c.margin + c.lag
}

func (c *clock) startupAllowance() time.Duration {
	if c.untimed {
		return forever
	}
	return c.startup
}

// charge deducts a turn from the clock, and returns its cost: the elapsed time less the lag.
func (c *clock) charge(elapsed time.Duration) time.Duration {
	cost := max(0, elapsed-c.lag).Truncate(time.Microsecond)
	c.used += cost
	if c.bank != forever && !c.untimed {
		c.left += c.increment - cost
	}
	return cost
}

// limitedByBank reports whether the bank limits the present turn, and not the move time.
func (c *clock) limitedByBank() bool { return c.left < c.move }

// overrun describes the limit that the current turn has exceeded.
func (c *clock) overrun() string {
	if c.limitedByBank() {
		return fmt.Sprintf("the bank of %v ran out", c.bank)
	}
	return fmt.Sprintf("no action came within the move time of %v", c.move)
}
