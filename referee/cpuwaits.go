package referee

import (
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
)

const (
	// longTurn is the length from which a turn is worth a new reading of the meter.
	longTurn = 50 * time.Millisecond
	// wakeUpDelay is how late an agent that watches its clock may answer on a busy machine.
	wakeUpDelay = 250 * time.Millisecond
	// minRushedTurns is how many turns must be cut short before a result is in doubt.
	minRushedTurns = 3
)

// meteredSeat is a Seat whose agent runs on this machine. A nil meter means that it does not.
type meteredSeat interface{ Meter() cputime.Meter }

// noMeter stands in where waits cannot be measured, so the agent is charged for all of its time.
type noMeter struct{}

func (noMeter) Last() cputime.Reading { return cputime.Reading{} }
func (noMeter) Read() cputime.Reading { return cputime.Reading{} }

// cpuWaits tracks the time that one seat's agent spent waiting for a CPU core. The agent is not
// charged for that time.
type cpuWaits struct {
	meter cputime.Meter
	// The readings at the first turn's start, at this turn's start, and most recently.
	atMatch, atTurn, latest cputime.Reading
	// wall is the length of the earlier turns, and refunded is the part not charged.
	wall, refunded time.Duration
	rushedTurns    uint32
}

func newCPUWaits(seat Seat) cpuWaits {
	if metered, ok := seat.(meteredSeat); ok && metered.Meter() != nil {
		return cpuWaits{meter: metered.Meter()}
	}
	return cpuWaits{meter: noMeter{}}
}

// refresh takes a new reading.
func (w *cpuWaits) refresh() { w.latest = w.meter.Read() }

// useLastReading takes the meter's last reading, so that a quick turn costs no system call.
func (w *cpuWaits) useLastReading() { w.latest = w.meter.Last() }

func (w *cpuWaits) beginMatch() { w.atMatch = w.latest }

func (w *cpuWaits) beginTurn() { w.atTurn = w.meter.Last() }

// inTurn returns the reading for this turn, or for the start-up before the first.
func (w *cpuWaits) inTurn() cputime.Reading { return w.latest.Since(w.atTurn) }

func (w *cpuWaits) inMatch() cputime.Reading { return w.latest.Since(w.atMatch) }

// refund returns the part of this turn that is not charged. One reading may cover many quick
// turns, so any refund that they are still owed is taken off the turns that follow.
func (w *cpuWaits) refund(elapsed time.Duration) time.Duration {
	owed := w.inMatch().Excused(w.wall+elapsed) - w.refunded
	return min(elapsed, max(owed, w.inTurn().Excused(elapsed)))
}

// endTurn accounts for a turn, and returns the time to charge for it. The argument told is the time
// that the agent was told it had.
func (w *cpuWaits) endTurn(elapsed, told time.Duration) time.Duration {
	answeredByTheClock := told/2 <= elapsed && elapsed <= told+wakeUpDelay
	if answeredByTheClock && w.inTurn().Excused(elapsed) > elapsed/3 {
		w.rushedTurns++
	}
	refund := w.refund(elapsed)
	w.wall += elapsed
	w.refunded += refund
	return elapsed - refund
}

// rushed reports whether a busy machine weakened an agent that thinks until its time is up. A
// refund does not help such an agent, because it stops by its own clock.
func (w *cpuWaits) rushed(turns uint32) bool {
	return w.rushedTurns >= max(minRushedTurns, turns/4)
}
