package dispatch

import (
	"context"
	"errors"
	"time"

	"github.com/palestra-arena/palestra/referee"
)

// maxAttempts is how many times a match is tried if it keeps ending in an infrastructure error.
const maxAttempts = 3

// ErrNotCurrent is returned for a match that is not on offer to the caller, and for an
// attempt that is not the match's current one.
var ErrNotCurrent = errors.New("the match is not this worker's to play")

// attempt is one worker's lease on a job.
type attempt struct {
	id      string
	job     *job
	worker  *worker
	silence time.Duration
	storing bool // its record is being stored, so its lease cannot end

	live      referee.Record // as much as watchers have needed
	liveBytes int
}

// Claim is a new attempt.
type Claim struct {
	Attempt string
	Job     Job
	Overdue []uint32 // the seats, from 1, that are no longer waited for
}

// Claim begins an attempt at a match that is on offer.
func (d *Dispatcher) Claim(by WorkerID, id uint32) (Claim, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	j, w := d.jobs[id], d.workers[by]
	if j == nil || w == nil || !w.canTake(j.Route) || d.routes[j.Route].offers[j] == nil {
		return Claim{}, ErrNotCurrent
	}
	delete(d.routes[j.Route].offers, j)
	j.attempt = &attempt{id: d.config.NewID(), job: j, worker: w}
	d.attempts[j.attempt.id] = j.attempt
	j.announce()
	d.poke()

	claim := Claim{Attempt: j.attempt.id, Job: j.Job}
	for i, e := range j.Entrants {
		if e.overdue(d.config.Now()) {
			claim.Overdue = append(claim.Overdue, uint32(i+1))
		}
	}
	return claim, nil
}

// Holding returns the job of a current attempt.
func (d *Dispatcher) Holding(attemptID string) (Job, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	a := d.attempts[attemptID]
	if a == nil {
		return Job{}, ErrNotCurrent
	}
	return a.job.Job, nil
}

// Finish calls store if the attempt is current, and it stays so meanwhile. Unless
// store fails, the job is then done.
func (d *Dispatcher) Finish(attemptID string, record *referee.Record, store func() error) error {
	d.mu.Lock()
	a := d.attempts[attemptID]
	if a == nil || a.storing {
		d.mu.Unlock()
		return ErrNotCurrent
	}
	a.storing = true
	d.mu.Unlock()

	err := store()

	d.mu.Lock()
	defer d.mu.Unlock()
	a.storing = false
	if err != nil || a.job.removed {
		return err
	}
	a.worker.finished++
	for i, seat := range record.Result.GetSeats() {
		if seat.GetStatus() != referee.StatusNoStart {
			d.markUp(a.job.Entrants[i])
		}
	}
	d.remove(a.job)
	return nil
}

// GiveUp ends an attempt with no result. With a cause, it counts as an infrastructure
// error. With unreachable seats, from 1, the match waits for them. With neither, the
// match just goes back to the head of its line.
func (d *Dispatcher) GiveUp(ctx context.Context, attemptID, cause string, unreachable []uint32) error {
	toPark, err := d.giveUp(attemptID, cause, unreachable)
	if toPark != nil {
		d.park(ctx, toPark)
	}
	return err
}

func (d *Dispatcher) giveUp(attemptID, cause string, unreachable []uint32) (toPark *job, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	a := d.attempts[attemptID]
	if a == nil || a.storing {
		return nil, ErrNotCurrent
	}
	j := a.job
	for _, seat := range unreachable {
		if seat >= 1 && int(seat) <= len(j.Entrants) && j.Entrants[seat-1] != nil {
			d.markDown(j.Entrants[seat-1])
		}
	}
	d.withdraw(j)
	if cause == "" {
		d.requeue(j)
		return nil, nil
	}

	j.cause = "on " + a.worker.Name + ": " + cause
	j.failures++
	if j.failures >= maxAttempts {
		return j, nil
	}
	d.resting[j] = d.config.Now().Add(time.Duration(j.failures) * time.Second)
	return nil, nil
}
