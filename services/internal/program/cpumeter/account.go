package cpumeter

import (
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
)

// maxCarry limits the CPU time that is carried over to the next sample. The kernel counts CPU time
// in ticks, so one sample can show a little that belongs to its neighbour.
const maxCarry = 20 * time.Millisecond

// sample is what a program did between two measurements.
type sample struct {
	length time.Duration
	// cpu is the CPU time of all its threads, with those that have ended.
	cpu time.Duration
	// threads are those that were alive at the end, and runnable counts the ones that
	// were running or waiting for a core at that moment.
	threads  []cputime.Reading
	runnable int
	// engaged is whether it was started, or was sent a message.
	engaged bool
	// distrusted is whether it has hidden CPU time, or has lowered its own priority.
	distrusted bool
	// idleCores is how many of the cores that we may use were idle, on average.
	idleCores float64
}

// account adds samples up.
type account struct {
	cores int
	total cputime.Reading
	carry time.Duration
}

// add includes a sample in the total, and returns the new total.
func (a *account) add(s sample) cputime.Reading {
	// A program that may use several cores, and has threads for them, runs that much faster.
	width := time.Duration(max(1, min(a.cores, s.runnable)))
	used := s.cpu/width + a.carry
	ran := min(used, s.length)
	a.carry = min(used-ran, maxCarry)
	a.total.Ran += ran
	if !s.distrusted {
		notRunning := s.length - ran
		a.total.Waited += min(notRunning, max(s.queued(width), s.crowdedOut(notRunning)))
	}
	return a.total
}

// queued returns the waits that the kernel reports, less what the program's other threads
// may have caused. So a program that competes only with itself has waited for nothing.
func (s sample) queued(width time.Duration) time.Duration {
	var total time.Duration
	for _, thread := range s.threads {
		siblings := (s.cpu - thread.Ran) / width
		total += max(0, thread.Waited-siblings)
	}
	return total
}

// crowdedOut returns the time in which a program that had work did not run, and no core
// was idle. It covers what queued misses: the kernel reports a wait only once it is over,
// and forgets those of a thread that has ended.
func (s sample) crowdedOut(notRunning time.Duration) time.Duration {
	if s.runnable == 0 && !s.engaged {
		return 0
	}
	return max(0, notRunning-time.Duration(s.idleCores*float64(s.length)))
}
