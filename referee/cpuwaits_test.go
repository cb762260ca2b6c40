package referee_test

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// crowded is a seat whose agent runs for one share of the time, and waits for another.
type crowded struct {
	*scripted
	running, cpuWaits float64

	began time.Time
	reads int
}

func (c *crowded) Meter() cputime.Meter { return c }

func (c *crowded) at(wall time.Duration) cputime.Reading {
	return cputime.Reading{
		Ran:    time.Duration(c.running * float64(wall)),
		Waited: time.Duration(c.cpuWaits * float64(wall)),
	}
}

func (c *crowded) Last() cputime.Reading { return c.at(time.Since(c.began).Truncate(50 * ms)) }

func (c *crowded) Read() cputime.Reading {
	c.reads++
	return c.at(time.Since(c.began))
}

func TestWaitingForACoreIsNotCharged(t *testing.T) {
	const second = time.Second
	move, bank := &matchv1.Clock{MoveSeconds: 1}, &matchv1.Clock{BankSeconds: 1}
	slowStart := thinker()
	slowStart.onStart = []reply{ready(200 * second)}
	neverStarts := func() *scripted { return &scripted{onStart: []reply{}} }
	repeat := func(turns int, think time.Duration) *scripted {
		return thinker(slices.Repeat([]time.Duration{think}, turns)...)
	}

	for name, c := range map[string]struct {
		clock             *matchv1.Clock
		agent             *scripted
		running, cpuWaits float64

		status  string
		charged float64
		starved bool
	}{
		"a move":                       {move, thinker(9 * second), 0.1, 0.9, "ok", 0.9, false},
		"a bank":                       {bank, repeat(3, 3*second), 0.1, 0.9, "ok", 0.9, false},
		"a bank, in quick turns":       {bank, repeat(30, 40*ms), 0.1, 0.9, "ok", 0.12, false},
		"the start-up":                 {move, slowStart, 0.1, 0.9, "ok", 0, false},
		"an endless loop":              {move, thinker(time.Hour), 0.1, 0.9, "timeout", 1, false},
		"a bank that is really spent":  {bank, repeat(3, 4*second), 0.1, 0.9, "timeout", 1, false},
		"a sleeper":                    {move, thinker(time.Hour), 0, 0, "timeout", 1, false},
		"a wait while it also runs":    {move, thinker(1100 * ms), 1, 5, "timeout", 1, false},
		"a move that is not explained": {move, thinker(time.Hour), 0.1, 0.5, "timeout", 1, true},
		"a bank that is not explained": {bank, repeat(9, 400*ms), 0.1, 0.5, "timeout", 1, true},
		"a core that never comes":      {move, thinker(time.Hour), 0, 1, "timeout", 0, true},
		"a start-up with no core":      {move, neverStarts(), 0, 1, "no_start", 0, true},
		"a start-up that loops":        {move, neverStarts(), 0.1, 0.9, "no_start", 0, false},
		"thinking by the clock":        {move, repeat(30, 900*ms), 0.5, 0.5, "ok", 13.5, true},
		"the same, hardly disturbed":   {move, repeat(30, 900*ms), 0.9, 0.1, "ok", 24.3, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c.clock.StartupSeconds = 30
				seat := &crowded{scripted: c.agent, running: c.running, cpuWaits: c.cpuWaits, began: time.Now()}
				got := play(t, knightsMatch(c.clock, seat)).Result.GetSeats()[1]
				// A quick turn's refund comes with the next sample, so the last may be missing.
				exact := math.Abs(got.GetThinkSeconds()-c.charged) < 0.05
				if got.GetStatus() != c.status || got.GetStarved() != c.starved || !exact {
					t.Errorf("got %v, want %s after %gs, starved %v", got, c.status, c.charged, c.starved)
				}
			})
		})
	}
}

func TestQuickTurnsTakeNoReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seat := &crowded{scripted: thinker(ms, 10*ms, 40*ms), began: time.Now()}
		got := play(t, knightsMatch(moveClock(), seat)).Result.GetSeats()[1]
		if got.GetStatus() != referee.StatusOK || seat.reads != 0 {
			t.Errorf("%d readings, for %v", seat.reads, got)
		}
	})
}
