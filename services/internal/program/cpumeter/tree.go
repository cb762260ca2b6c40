package cpumeter

import (
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
)

// rounding is how much CPU time may seem to be missing, since /proc rounds down that of
// threads and children which have ended.
const rounding = 100 * time.Millisecond

// snapshot is a program's processes at one moment.
type snapshot struct {
	// cpu is their CPU time, with that of the threads and children that have ended.
	cpu     time.Duration
	threads []thread
}

// thread is one thread, with its figures since it began.
type thread struct {
	id int
	cputime.Reading
	state state
	// supervisor is whether it belongs to the sandbox's supervisor.
	supervisor bool
	// niced is whether its priority is lower than that of this process.
	niced bool
}

type state int

const (
	asleep   state = iota
	runnable       // running, or waiting for a core
	halted         // paused, or dead
)

// tree turns the snapshots of one program into samples.
type tree struct {
	threads map[int]cputime.Reading // at the last snapshot
	// seen is the CPU time of the threads in the snapshots, which is exact. unseen is the
	// rest: what threads and children used between their last snapshot and their end.
	seen, unseen time.Duration
}

// advance returns what happened since the last snapshot.
func (t *tree) advance(now snapshot) sample {
	// The supervisor wakes all the time, so its waits say nothing of a program that sleeps.
	// They count while the program depends on it: to be started, resumed or cleared away.
	needsSupervisor := true
	for _, th := range now.threads {
		if !th.supervisor && th.state != halted {
			needsSupervisor = false
		}
	}

	var s sample
	before := t.seen + t.unseen
	previous := t.threads
	t.threads = make(map[int]cputime.Reading, len(now.threads))
	for _, th := range now.threads {
		t.threads[th.id] = th.Reading
		change := th.Since(previous[th.id])
		t.seen += max(0, change.Ran) // an id can pass to a new thread
		if th.supervisor && !needsSupervisor {
			continue
		}
		s.threads = append(s.threads, change)
		if th.state == runnable {
			s.runnable++
			s.distrusted = s.distrusted || th.niced
		}
	}
	t.unseen = max(t.unseen, now.cpu-t.seen)
	s.cpu = t.seen + t.unseen - before

	// The kernel drops the CPU time of a child that nobody waits for. A program could run
	// such children between our samples, and pass off its wait for them as a busy machine.
	if t.seen-now.cpu > rounding {
		s.distrusted = true
	}
	return s
}

// finish takes the CPU time of a program that has ended, and returns the part of it that
// no sample has had.
func (t *tree) finish(cpu time.Duration) time.Duration {
	rest := max(0, cpu-t.seen-t.unseen)
	t.unseen += rest
	return rest
}
