package dispatch

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	// Leases are counted in ticks, so a server that was frozen itself ends none.
	tick = 100 * time.Millisecond
	// reofferAfter is how long an offer may go unclaimed before it is made again,
	// in case the queue, or a worker that took it, has lost it.
	reofferAfter = 3 * time.Second
	// maxLapses is how many workers may vanish with one match before it is suspected.
	maxLapses = 10
)

// Run offers matches and watches leases until ctx ends.
func (d *Dispatcher) Run(ctx context.Context) {
	// Leases are watched in a goroutine of their own, so that they still end while the queue hangs.
	var keeper sync.WaitGroup
	defer keeper.Wait()
	keeper.Go(func() { d.keepTime(ctx) })

	for healthy := true; ; {
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
		}
		err := d.sendOffers(ctx)
		if err != nil && healthy && ctx.Err() == nil {
			d.config.Log.Warn("the queue does not answer, so matches wait", "error", err)
		}
		healthy = err == nil
	}
}

type ticket struct {
	route  Route
	id     uint32
	number int
}

func (d *Dispatcher) sendOffers(ctx context.Context) error {
	for _, t := range d.dueOffers() {
		if err := d.config.Offer(ctx, string(t.route), t.id); err != nil {
			return err
		}
	}
	return nil
}

// dueOffers fills each route's offers up to its workers' cores, and returns those
// that are new or stale. Offering no more than that lets a new line be served soon.
func (d *Dispatcher) dueOffers() (due []ticket) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := d.config.Now()
	for name, r := range d.routes {
		room := d.coresFor(name)
		for len(r.offers) < room {
			j := r.next()
			if j == nil {
				break
			}
			for _, e := range j.distinct {
				e.playing++
			}
			d.offers++
			r.offers[j] = &offer{number: d.offers}
		}
		for j, o := range r.offers {
			if room == 0 { // its workers have gone, and it must not keep its entrants waiting
				d.withdraw(j)
				d.requeue(j)
			} else if now.Sub(o.sentAt) >= reofferAfter {
				o.sentAt = now
				due = append(due, ticket{name, j.ID, o.number})
			}
		}
	}
	slices.SortFunc(due, func(a, b ticket) int { return a.number - b.number })
	return due
}

func (d *Dispatcher) keepTime(ctx context.Context) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for _, j := range d.expire() {
			d.park(ctx, j)
		}
	}
}

// expire ends what has timed out in one tick, and returns the jobs to park.
func (d *Dispatcher) expire() (toPark []*job) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := d.config.Now()
	for id, w := range d.workers {
		w.silence += tick
		if w.silence > d.config.Lease {
			delete(d.workers, id)
			d.config.Log.Info("a worker has gone", "worker", w.Name)
		}
	}
	for _, a := range d.attempts {
		a.silence += tick
		if a.silence <= d.config.Lease || a.storing {
			continue
		}
		j := a.job
		d.withdraw(j)
		j.lapses++
		if j.lapses < maxLapses {
			d.requeue(j)
			continue
		}
		j.cause = fmt.Sprintf("%d workers vanished while playing it", j.lapses)
		toPark = append(toPark, j)
	}
	for j, until := range d.resting {
		if !now.Before(until) {
			delete(d.resting, j)
			d.requeue(j)
		}
	}
	for e := range d.down {
		if !e.probeAt.IsZero() && !now.Before(e.probeAt) {
			e.probeAt = time.Time{}
			d.release(e)
		}
		if len(d.jobs) == 0 { // nothing waits for it any more
			d.markUp(e)
		}
	}
	d.poke()
	return toPark
}

// park gives up on a job that has been withdrawn. If that cannot be stored, the job
// gets another try instead.
func (d *Dispatcher) park(ctx context.Context, j *job) {
	err := d.config.Park(ctx, j.ID, j.cause)
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case j.removed:
	case err != nil:
		d.resting[j] = d.config.Now().Add(d.config.Lease)
	default:
		d.config.Log.Warn("a match is parked", "match", j.ID, "cause", j.cause)
		d.remove(j)
	}
}
