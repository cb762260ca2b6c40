package referee_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

const ms = time.Millisecond

// distant is a seat behind a network.
type distant struct {
	*scripted
	roundTrip time.Duration
}

func (d distant) RoundTrip() time.Duration { return d.roundTrip }

// These tests run in fake time, so every figure is exact.
func TestClocks(t *testing.T) {
	for name, c := range map[string]struct {
		clock     *matchv1.Clock
		roundTrip time.Duration
		thinks    []time.Duration

		told    []float64 // the time left in the first observations
		cause   string
		charged float64
		lag     float64
		took    time.Duration
	}{
		"the margin holds for every move": {
			clock: moveClock(), thinks: []time.Duration{5049 * ms, 5049 * ms},
			told: []float64{5, 5, 5}, charged: 10.098, took: 10098 * ms,
		},
		"past the margin a move forfeits, on the dot": {
			clock: moveClock(), thinks: []time.Duration{time.Second, time.Hour},
			told: []float64{5, 5}, cause: "on turn 2, no action came within the move time of 5s", charged: 6.05, took: 6050 * ms,
		},
		"a bank's margin holds once": {
			clock: &matchv1.Clock{BankSeconds: 1, MarginSeconds: 0.05}, thinks: []time.Duration{1030 * ms, 30 * ms},
			told: []float64{1, 0}, cause: "on turn 2, the bank of 1s ran out", charged: 1.05, took: 1050 * ms,
		},
		"an increment refills the bank": {
			clock: &matchv1.Clock{BankSeconds: 1, IncrementSeconds: 0.5}, thinks: []time.Duration{750 * ms, 250 * ms},
			told: []float64{1, 0.75, 1, 1.5}, charged: 1, took: time.Second,
		},
		"the nearer limit counts": {
			clock: &matchv1.Clock{MoveSeconds: 2, BankSeconds: 3}, thinks: []time.Duration{1500 * ms, 1900 * ms},
			told: []float64{2, 1.5}, cause: "on turn 2, the bank of 3s ran out", charged: 3, took: 3 * time.Second,
		},
		"a measured round trip is not charged": {
			clock: &matchv1.Clock{BankSeconds: 0.1}, roundTrip: 60 * ms, thinks: []time.Duration{70 * ms, 70 * ms, 40 * ms},
			told: []float64{0.1, 0.09, 0.08, 0.08}, charged: 0.02, lag: 0.06, took: 180 * ms,
		},
		"a measured round trip is capped": {
			clock: moveClock(), roundTrip: time.Minute, thinks: []time.Duration{time.Second},
			told: []float64{5}, charged: 0.85, lag: 0.15, took: time.Second,
		},
		"a stated lag beats a measured one": {
			clock: &matchv1.Clock{MoveSeconds: 5, LagSeconds: proto.Float64(0)}, roundTrip: 60 * ms, thinks: []time.Duration{time.Second},
			told: []float64{5}, charged: 1, took: time.Second,
		},
		"an untimed seat is told the limits and not held to them": {
			clock: &matchv1.Clock{BankSeconds: 1, Untimed: true}, thinks: []time.Duration{time.Hour, time.Hour},
			told: []float64{1, 1, 1}, charged: 7200, took: 2 * time.Hour,
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c.clock.StartupSeconds = 30
				agent, began := thinker(c.thinks...), time.Now()
				got := play(t, knightsMatch(c.clock, distant{agent, c.roundTrip})).Result.GetSeats()[1]
				if got.GetCause() != c.cause || (got.GetStatus() == referee.StatusTimeout) != (c.cause != "") {
					t.Errorf("status %s (%s), want the cause %q", got.GetStatus(), got.GetCause(), c.cause)
				}
				if got.GetThinkSeconds() != c.charged || got.GetLagSeconds() != c.lag || time.Since(began) != c.took {
					t.Errorf("charged %v with a lag of %v in %v, want %v, %v and %v",
						got.GetThinkSeconds(), got.GetLagSeconds(), time.Since(began), c.charged, c.lag, c.took)
				}
				if told := agent.timeLeft[:len(c.told)]; !slices.Equal(told, c.told) {
					t.Errorf("told %v, want %v", told, c.told)
				}
			})
		})
	}
}

func TestTimeThatStandsStillIsNotCharged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		match := knightsMatch(moveClock(), thinker(time.Minute))
		running := match.Now
		match.Now = func() time.Duration { // stalled from second 1 to second 58
			return min(running(), time.Second) + max(0, running()-58*time.Second)
		}
		if got := play(t, match).Result.GetSeats()[1]; got.GetStatus() != referee.StatusOK ||
			got.GetThinkSeconds() != 3 {
			t.Errorf("got %v, want ok after 3 seconds", got)
		}
	})
}
