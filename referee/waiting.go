package referee

import (
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
)

const (
	// longTurn is the length from which a turn is worth a new reading of the meter.
	longTurn = 50 * time.Millisecond
	// wakingTime is how late an agent that watches its clock may answer on a busy machine.
	wakingTime = 250 * time.Millisecond
	// leastRushedTurns is how many turns must be cut short before a result is in doubt.
	leastRushedTurns = 3
)

// meteredSeat is a Seat whose agent runs on this machine. A nil meter means that it does not.
type meteredSeat interface{ Meter() cputime.Meter }

// noMeter is the meter of an agent that is charged for all of its time.
type noMeter struct{}

func (noMeter) Last() cputime.Reading { return cputime.Reading{} }
func (noMeter) Read() cputime.Reading { return cputime.Reading{} }

// waiting is one seat's account of the time that it spent waiting for a core, for which
// it is not charged.
type waiting struct {
	meter cputime.Meter
	// The readings at the first turn's start, at this turn's start, and most recently.
	atMatch, atTurn, latest cputime.Reading
	// wall is the length of the earlier turns, and refunded is the part not charged.
	wall, refunded time.Duration
	rushedTurns    uint32
}

func newWaiting(seat Seat) waiting {
	if metered, ok := seat.(meteredSeat); ok && metered.Meter() != nil {
		return waiting{meter: metered.Meter()}
	}
	return waiting{meter: noMeter{}}
}

// refresh takes a new reading.
func (w *waiting) refresh() { w.latest = w.meter.Read() }

// glance takes the meter's last reading, so that a quick turn costs no system call.
func (w *waiting) glance() { w.latest = w.meter.Last() }

func (w *waiting) beginMatch() { w.atMatch = w.latest }

func (w *waiting) beginTurn() { w.atTurn = w.meter.Last() }

// inTurn returns the reading for this turn, or for the start-up before the first.
func (w *waiting) inTurn() cputime.Reading { return w.latest.Since(w.atTurn) }

func (w *waiting) inMatch() cputime.Reading { return w.latest.Since(w.atMatch) }

// refund returns the part of this turn that is not charged. A reading may cover many quick
// turns, so what they have not been refunded is taken off the turns that follow.
func (w *waiting) refund(elapsed time.Duration) time.Duration {
	owed := w.inMatch().Excused(w.wall+elapsed) - w.refunded
	return min(elapsed, max(owed, w.inTurn().Excused(elapsed)))
}

// endTurn books a turn in which the agent was told that it had so much time, and returns
// the time for which it is charged.
func (w *waiting) endTurn(elapsed, told time.Duration) time.Duration {
	answeredByTheClock := told/2 <= elapsed && elapsed <= told+wakingTime
	if answeredByTheClock && w.inTurn().Excused(elapsed) > elapsed/3 {
		w.rushedTurns++
	}
	refund := w.refund(elapsed)
	w.wall += elapsed
	w.refunded += refund
	return elapsed - refund
}

// rushed reports whether the machine weakened an agent that thinks until its time is up.
// No refund helps such an agent, since it goes by its own clock.
func (w *waiting) rushed(turns uint32) bool {
	return w.rushedTurns >= max(leastRushedTurns, turns/4)
}
