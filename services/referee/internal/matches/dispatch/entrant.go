package dispatch

import (
	"slices"
	"time"
)

// probeInterval is how often an entrant that cannot be reached is tried again.
const probeInterval = 2 * time.Second

// Entrant is an agent that matches may have to wait for. Jobs share it by pointer,
// and only the dispatcher touches it after that.
type Entrant struct {
	Name string
	// Limit is the most matches that it plays at once, or 0 for any number.
	Limit int
	// Patience is how long its matches wait while it cannot be reached.
	Patience time.Duration
	// Present, if set, knows better than a worker's report whether it is there now.
	Present func() bool

	playing   int
	held      []*job
	downSince time.Time // zero while it is thought to be reachable
	probeAt   time.Time // while this is set, none of its matches is offered
}

// distinctEntrants returns the entrants in some seats, each once.
func distinctEntrants(seats []*Entrant) (entrants []*Entrant) {
	for _, e := range seats {
		if e != nil && !slices.Contains(entrants, e) {
			entrants = append(entrants, e)
		}
	}
	return entrants
}

func (e *Entrant) available() bool {
	return e.probeAt.IsZero() && (e.Limit == 0 || e.playing < e.Limit)
}

func (e *Entrant) overdue(now time.Time) bool {
	return e != nil && (e.Patience == 0 || !e.downSince.IsZero() && now.Sub(e.downSince) >= e.Patience)
}

// hold leaves the job with an entrant that is not available, if it has one.
func (j *job) hold() bool {
	for _, e := range j.distinct {
		if !e.available() {
			e.held = append(e.held, j)
			return true
		}
	}
	return false
}

// vacate gives back a place that a job took from an entrant.
func (d *Dispatcher) vacate(e *Entrant) {
	e.playing--
	d.release(e)
}

// release puts the jobs that an entrant holds back in their lines, in order.
func (d *Dispatcher) release(e *Entrant) {
	if !e.available() {
		return
	}
	for _, j := range slices.Backward(e.held) {
		d.requeue(j)
	}
	e.held = nil
}

func (d *Dispatcher) markDown(e *Entrant) {
	if e.Present != nil && e.Present() {
		return
	}
	now := d.config.Now()
	if e.downSince.IsZero() {
		e.downSince = now
	}
	e.probeAt = now.Add(min(probeInterval, e.Patience-now.Sub(e.downSince)))
	d.down[e] = true
}

// Reachable says that an entrant has been heard from, so its matches need not wait.
func (d *Dispatcher) Reachable(e *Entrant) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.markUp(e)
}

func (d *Dispatcher) markUp(e *Entrant) {
	if d.down[e] {
		delete(d.down, e)
		e.downSince, e.probeAt = time.Time{}, time.Time{}
		d.release(e)
	}
}

// Unreachable returns the names of those entrants that matches are waiting for.
func (d *Dispatcher) Unreachable(entrants []*Entrant) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	var names []string
	for _, e := range entrants {
		if d.down[e] && !e.overdue(d.config.Now()) {
			names = append(names, e.Name)
		}
	}
	return names
}

// Entrant returns the entrant in a seat, from 0, of a job, or nil.
func (d *Dispatcher) Entrant(id uint32, seat int) *Entrant {
	d.mu.Lock()
	defer d.mu.Unlock()
	if j := d.jobs[id]; j != nil {
		return j.Entrants[seat]
	}
	return nil
}
