package cpumeter

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
)

const ms = time.Millisecond

func worker(id int, s state, ran, waited time.Duration) thread {
	return thread{id: id, state: s, Reading: cputime.Reading{Ran: ran * ms, Waited: waited * ms}}
}

// Each case is the first second of a program.
func TestWhatCountsAsWaiting(t *testing.T) {
	supervisor := worker(9, runnable, 0, 800)
	supervisor.supervisor = true
	niced := worker(1, runnable, 100, 900)
	niced.niced = true
	pair := func(s state, ran, waited time.Duration) []thread {
		return []thread{worker(1, s, ran, waited), worker(2, s, ran, waited)}
	}

	for name, c := range map[string]struct {
		threads     []thread
		cpu         time.Duration
		cores       int
		idleCores   float64
		ran, waited time.Duration
	}{
		"a crowded core":              {[]thread{worker(1, runnable, 100, 900)}, 100, 1, 0, 100, 900},
		"the same, with another idle": {[]thread{worker(1, runnable, 100, 900)}, 100, 1, 1, 100, 900},
		"a wait that is not over":     {[]thread{worker(1, runnable, 0, 0)}, 0, 1, 0, 0, 1000},
		"a sleeper on a full machine": {[]thread{worker(1, asleep, 0, 0)}, 0, 1, 0, 0, 0},
		"a sleeper that has woken":    {[]thread{worker(1, runnable, 100, 0)}, 100, 1, 0.9, 100, 0},
		"its own threads":             {pair(runnable, 500, 500), 1000, 1, 0, 1000, 0},
		"its own threads, then sleep": {pair(asleep, 200, 200), 400, 1, 0.6, 400, 0},
		"its own threads, now ended":  {[]thread{worker(1, runnable, 100, 900)}, 1000, 1, 0, 1000, 0},
		"its own threads and others":  {pair(runnable, 100, 900), 200, 1, 0, 200, 800},
		"two threads for two cores":   {pair(runnable, 400, 600), 800, 2, 0, 400, 600},
		"one thread for two cores":    {[]thread{worker(1, runnable, 1000, 0)}, 1000, 2, 0, 1000, 0},
		"a lowered priority":          {[]thread{niced}, 100, 1, 0, 100, 0},
		"a sleeper's supervisor":      {[]thread{supervisor, worker(1, asleep, 0, 0)}, 0, 1, 0, 0, 0},
		"a late resumption":           {[]thread{supervisor, worker(1, halted, 0, 0)}, 0, 1, 1, 0, 800},
	} {
		s := new(tree).advance(snapshot{cpu: c.cpu * ms, threads: c.threads})
		s.length, s.idleCores = time.Second, c.idleCores
		got := (&account{cores: c.cores}).add(s)
		if want := (cputime.Reading{Ran: c.ran * ms, Waited: c.waited * ms}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestChildrenWhoseTimeIsDroppedEarnNothing(t *testing.T) {
	for reaped, want := range map[time.Duration]bool{0: true, 300 * ms: false} {
		var program tree
		program.advance(
			snapshot{cpu: 400 * ms, threads: []thread{worker(1, runnable, 100, 300), worker(2, runnable, 300, 100)}},
		)
		s := program.advance(snapshot{cpu: 200*ms + reaped, threads: []thread{worker(1, runnable, 200, 600)}})
		if s.distrusted != want {
			t.Errorf("with %v of the child's time left, distrusted is %v", reaped, s.distrusted)
		}
	}
}

func TestAProgramsLastCPUTimeIsCountedOnce(t *testing.T) {
	var program tree
	program.advance(snapshot{cpu: 30 * ms, threads: []thread{worker(1, runnable, 30, 0)}})
	if first, second := program.finish(50*ms), program.finish(50*ms); first != 20*ms || second != 0 {
		t.Errorf("got %v and then %v", first, second)
	}
}
