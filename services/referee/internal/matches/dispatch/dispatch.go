// Package dispatch decides which match is played next, and by whom. It holds the
// queued matches in memory, offers as many to the queue as the workers could start,
// and leases each to the worker that claims it.
//
// Nothing here is durable. After a restart the queued matches are added again, and
// every earlier attempt is void.
package dispatch

import (
	"context"
	"log/slog"
	"sync"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Job is a match to play.
type Job struct {
	ID uint32
	// Line is whose match it is. Lines take turns, so a long one delays no other.
	Line Line
	// Route is what a worker needs to play it, from NewRoute.
	Route Route
	// Entrants has, for each seat, nil or the entrant that the match may wait for. A team
	// is in several seats, and the match counts once against its limit.
	Entrants []*Entrant
	// Spec returns what to play.
	Spec func(context.Context) (*matchv1.Spec, error)
}

// Line is a tournament, or one owner's matches.
type Line struct {
	Tournament uint32
	Owner      string
}

// Config is what a Dispatcher needs.
type Config struct {
	// Offer puts a match's id on a route of the queue. Doing so twice is harmless.
	Offer func(ctx context.Context, route string, id uint32) error
	// Park stores that a match has failed too often.
	Park func(ctx context.Context, id uint32, cause string) error
	// Lease is how long an attempt, or a worker, lasts without a heartbeat.
	Lease time.Duration
	// NewID returns a string that cannot be guessed.
	NewID func() string
	Now   func() time.Time
	Log   *slog.Logger
}

// Dispatcher is safe for several goroutines.
type Dispatcher struct {
	config Config
	wake   chan struct{}

	mu       sync.Mutex
	jobs     map[uint32]*job
	perLine  map[Line]int
	routes   map[Route]*route
	attempts map[string]*attempt
	workers  map[WorkerID]*worker
	resting  map[*job]time.Time // jobs that failed, and when to try them again
	down     map[*Entrant]bool
	offers   int // ever made, to keep them in order
}

// job is a Job that is waiting in a line, held by an entrant, resting, offered or
// being attempted. It takes a place from its entrants in the last two states.
type job struct {
	Job
	distinct []*Entrant // Entrants with no nil and no repeat
	removed  bool
	attempt  *attempt
	failures int
	lapses   int
	cause    string // of the last failure

	watchers int
	changed  chan struct{} // closed at the next change; nil if nobody has asked
}

// New returns a dispatcher with no jobs. Nothing is offered until Run.
func New(config Config) *Dispatcher {
	return &Dispatcher{
		config: config, wake: make(chan struct{}, 1),
		jobs: map[uint32]*job{}, perLine: map[Line]int{}, routes: map[Route]*route{},
		attempts: map[string]*attempt{}, workers: map[WorkerID]*worker{},
		resting: map[*job]time.Time{}, down: map[*Entrant]bool{},
	}
}

// Add queues those of the jobs that are not here already.
func (d *Dispatcher) Add(jobs ...Job) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, added := range jobs {
		if d.jobs[added.ID] != nil {
			continue
		}
		j := &job{Job: added, distinct: distinctEntrants(added.Entrants)}
		d.jobs[j.ID] = j
		d.perLine[j.Line]++
		if d.routes[j.Route] == nil {
			d.routes[j.Route] = newRoute()
		}
		d.routes[j.Route].line(j.Line).PushBack(j)
	}
	d.poke()
}

// Remove forgets jobs, and voids their attempts.
func (d *Dispatcher) Remove(ids ...uint32) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, id := range ids {
		if j := d.jobs[id]; j != nil {
			d.remove(j)
		}
	}
}

// RemoveLine is Remove for all the jobs of a line.
func (d *Dispatcher) RemoveLine(line Line) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, j := range d.jobs {
		if j.Line == line {
			d.remove(j)
		}
	}
}

// Busy reports whether a line has any job.
func (d *Dispatcher) Busy(line Line) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.perLine[line] > 0
}

// Backlog returns how many jobs a line has, and about how many of them wait only for a
// free core. While no worker is connected, all that wait count as ready.
func (d *Dispatcher) Backlog(line Line) (jobs, ready int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for name, r := range d.routes {
		waiting := r.lines[line]
		if waiting != nil && (len(d.workers) == 0 || d.coresFor(name) > 0) {
			ready += waiting.Len()
		}
	}
	return d.perLine[line], ready
}

// remove leaves the job in whatever list it waits in, to be skipped there.
func (d *Dispatcher) remove(j *job) {
	d.withdraw(j)
	j.removed = true
	delete(d.jobs, j.ID)
	delete(d.resting, j)
	d.perLine[j.Line]--
	if d.perLine[j.Line] == 0 {
		delete(d.perLine, j.Line)
	}
}

// withdraw ends a job's offer or attempt, if it has one.
func (d *Dispatcher) withdraw(j *job) {
	offers := d.routes[j.Route].offers
	if j.attempt != nil || offers[j] != nil {
		for _, e := range j.distinct {
			d.vacate(e)
		}
	}
	if j.attempt != nil {
		delete(d.attempts, j.attempt.id)
		j.attempt = nil
	}
	delete(offers, j)
	j.announce()
	d.poke()
}

// requeue puts a job at the head of its line.
func (d *Dispatcher) requeue(j *job) {
	d.routes[j.Route].line(j.Line).PushFront(j)
	d.poke()
}

func (d *Dispatcher) poke() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}
