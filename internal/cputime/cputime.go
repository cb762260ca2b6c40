// Package cputime decides how much of a time limit a program has used on a busy machine.
// It holds the rules that the match clock and the build limit share. Package cpumeter
// takes the measurements.
package cputime

import "time"

const (
	// maxStretch is how many times its limit a program may take in wall time, however long
	// it waits. It keeps an overloaded machine from holding a match for ever.
	maxStretch = 50
	// minDoubtfulWait is the shortest wait that can make a timeout doubtful. Shorter waits are within a
	// meter's measuring error.
	minDoubtfulWait = 250 * time.Millisecond
)

// Reading is how long a program ran and waited for a CPU core, over some period.
type Reading struct {
	// Ran is the time for which it had a core.
	Ran time.Duration
	// Waited is the time for which it had work to do and other programs held the cores.
	Waited time.Duration
}

// Meter measures a program from the moment at which it starts.
type Meter interface {
	// Last returns the latest reading, which may be 50 ms old. It makes no system call.
	Last() Reading
	// Read takes a new reading.
	Read() Reading
}

// Since returns the reading for the period after an earlier one.
func (r Reading) Since(earlier Reading) Reading {
	return Reading{Ran: r.Ran - earlier.Ran, Waited: r.Waited - earlier.Waited}
}

// Excused returns the part of the period's wall time that is not charged. What remains is
// never less than the time that the program ran, so waiting cannot buy it any computing.
func (r Reading) Excused(wall time.Duration) time.Duration {
	return max(0, min(r.Waited, wall-r.Ran))
}

// Remaining returns how much more wall time the program has at least, under a limit. The
// limit has passed if that is not above 0.
func (r Reading) Remaining(wall, limit time.Duration) time.Duration {
	if wall/maxStretch >= limit {
		return 0
	}
	return limit - wall + r.Excused(wall)
}

// InDoubt reports whether a program that passed a limit might have met it on an idle
// machine: it waited a good deal, and it did not run for the whole of the limit.
func (r Reading) InDoubt(limit time.Duration) bool {
	return r.Waited >= max(limit/4, minDoubtfulWait) && r.Ran < limit-limit/20
}
