package dispatch

import (
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/referee"
)

// Status is how a job stands.
type Status struct {
	// Worker is the name of the worker that is playing it, if one is.
	Worker string
	// Waiting says what it is waiting for, if that is more than its turn.
	Waiting string
	// Failure is the cause of its last failed attempt.
	Failure string
	// Live is the attempt's record so far, while it has a watcher. Its header is
	// nil until the worker has sent that.
	Live referee.Record
	// Changed is closed when the job is claimed, gains steps, or ends an attempt.
	Changed <-chan struct{}
}

// Status returns how a job stands, or the zero Status if it is not here.
func (d *Dispatcher) Status(id uint32) Status {
	d.mu.Lock()
	defer d.mu.Unlock()
	j := d.jobs[id]
	if j == nil {
		return Status{}
	}
	if j.changed == nil {
		j.changed = make(chan struct{})
	}
	status := Status{Failure: j.cause, Changed: j.changed}
	if j.attempt != nil {
		status.Worker, status.Live = j.attempt.worker.Name, j.attempt.live
	} else {
		status.Waiting = d.waitingFor(j, d.config.Now())
	}
	return status
}

func (d *Dispatcher) waitingFor(j *job, now time.Time) string {
	for _, e := range j.distinct {
		if d.down[e] && !e.overdue(now) {
			return fmt.Sprintf("waiting for %s, which cannot be reached", e.Name)
		}
	}
	switch {
	case d.coresFor(j.Route) > 0:
		return ""
	case j.Route == anyWorker:
		return "waiting for a worker"
	}
	return fmt.Sprintf("waiting for a worker with %s", j.Route)
}

// Follow has a job's worker send its steps, until stop is called.
func (d *Dispatcher) Follow(id uint32) (stop func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	j := d.jobs[id]
	if j == nil {
		return func() {}
	}
	j.watchers++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		j.watchers--
	}
}

// Running returns the ids of the jobs that are being played. It is never nil.
func (d *Dispatcher) Running() []uint32 {
	d.mu.Lock()
	defer d.mu.Unlock()
	ids := make([]uint32, 0, len(d.attempts))
	for _, a := range d.attempts {
		ids = append(ids, a.job.ID)
	}
	return ids
}

func (j *job) announce() {
	if j.changed != nil {
		close(j.changed)
		j.changed = nil
	}
}
