package dispatch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
)

const testLease = time.Second

var errStorage = errors.New("the disk is full")

// How a match has ended in the model.
const (
	finished = "finished"
	parked   = "parked"
	removed  = "removed"
)

// machine drives a running dispatcher as workers, a queue and a store would, with all their faults.
type machine struct {
	d        *Dispatcher
	entrants []*Entrant // the first is nil, for a seat that nothing waits for
	jobs     []Job      // by id - 1
	claims   []*heldClaim

	mu          sync.Mutex
	tickets     []uint32            // in the queue, which may repeat them and lose them
	endings     map[uint32][]string // by match
	storageDown bool
	queueDown   bool
}

// heldClaim is an attempt that a worker believes it has.
type heldClaim struct {
	Claim
	by WorkerID
	// void is set once the model knows that the attempt must store nothing more.
	void bool
}

var testWorkers = map[WorkerID]Worker{
	{Token: "plain"}: {Name: "plain", Cores: 2},
	{Token: "java"}:  {Name: "java", Cores: 2, Abilities: []string{"java"}},
}

func newMachine() *machine {
	m := &machine{endings: map[uint32][]string{}, entrants: []*Entrant{
		nil, {Name: "one", Limit: 1, Patience: 3 * time.Second}, {Name: "two", Limit: 2, Patience: time.Hour},
	}}
	ids := 0
	m.d = New(Config{
		Offer: m.offer, Park: m.park, Lease: testLease, Now: time.Now, Log: slog.New(slog.DiscardHandler),
		NewID: func() string {
			ids++
			return fmt.Sprint("attempt ", ids)
		},
	})
	return m
}

func (m *machine) offer(_ context.Context, _ string, id uint32) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.queueDown {
		return errors.New("the queue is down")
	}
	m.tickets = append(m.tickets, id)
	return nil
}

func (m *machine) park(_ context.Context, id uint32, _ string) error { return m.store(id, parked) }

func (m *machine) store(id uint32, ending string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.storageDown && ending != removed {
		return errStorage
	}
	m.endings[id] = append(m.endings[id], ending)
	return nil
}

func (m *machine) locked(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

func (m *machine) isOpen(id uint32) (open bool) {
	m.locked(func() { open = len(m.endings[id]) == 0 })
	return open
}

func drawWorker(t *rapid.T) WorkerID {
	return WorkerID{Token: rapid.SampledFrom([]string{"plain", "java"}).Draw(t, "worker")}
}

// drawClaim favours the newest claims, which are the likeliest to be current.
func (m *machine) drawClaim(t *rapid.T) *heldClaim {
	if len(m.claims) == 0 {
		t.Skip("nothing has been claimed")
	}
	return m.claims[len(m.claims)-1-rapid.IntRange(0, len(m.claims)-1).Draw(t, "claim")]
}

func (m *machine) add(t *rapid.T) {
	for range rapid.IntRange(1, 3).Draw(t, "jobs") {
		seats := rapid.Permutation([]int{0, 0, 1, 1, 2, 2}).Draw(t, "seats")
		job := Job{
			ID:       uint32(len(m.jobs) + 1),
			Line:     Line{Tournament: rapid.Uint32Range(1, 2).Draw(t, "line")},
			Route:    rapid.SampledFrom([]Route{anyWorker, "java"}).Draw(t, "route"),
			Entrants: []*Entrant{m.entrants[seats[0]], m.entrants[seats[1]], m.entrants[seats[2]]},
		}
		m.jobs = append(m.jobs, job)
		m.d.Add(job)
	}
}

// addAgain repeats every open job, as a schedule does when it reads its store again.
func (m *machine) addAgain(*rapid.T) {
	for _, job := range m.jobs {
		if m.isOpen(job.ID) {
			m.d.Add(job)
		}
	}
}

func (m *machine) remove(t *rapid.T) {
	id := rapid.Uint32Range(1, uint32(len(m.jobs)+1)).Draw(t, "id")
	if int(id) <= len(m.jobs) && m.isOpen(id) {
		_ = m.store(id, removed)
	}
	m.d.Remove(id)
}

func (m *machine) removeLine(t *rapid.T) {
	line := Line{Tournament: rapid.Uint32Range(1, 2).Draw(t, "line")}
	for _, job := range m.jobs {
		if job.Line == line && m.isOpen(job.ID) {
			_ = m.store(job.ID, removed)
		}
	}
	m.d.RemoveLine(line)
}

// work has a worker renew its leases and claim what the queue holds, which stays there.
func (m *machine) work(t *rapid.T, worker WorkerID) {
	var holdings []*refereev1.Holding
	for _, c := range m.claims {
		if c.by == worker && !c.void {
			holdings = append(holdings, &refereev1.Holding{Attempt: c.Attempt})
		}
	}
	lost := m.d.Heartbeat(worker, testWorkers[worker], holdings).GetLost()
	for _, c := range m.claims {
		c.void = c.void || slices.Contains(lost, c.Attempt)
	}
	synctest.Wait()

	var tickets []uint32
	m.locked(func() { tickets = slices.Compact(slices.Sorted(slices.Values(m.tickets))) })
	for _, id := range tickets {
		claim, err := m.d.Claim(worker, id)
		if err != nil {
			continue
		}
		if !m.isOpen(id) || claim.Job.Route == "java" && worker.Token != "java" {
			t.Fatalf("%s was given match %d, which has ended or is not for it", worker.Token, id)
		}
		for _, earlier := range m.claims {
			earlier.void = earlier.void || earlier.Job.ID == id
		}
		m.claims = append(m.claims, &heldClaim{Claim: claim, by: worker})
	}
}

// finish stores a claim's result, which takes a while.
func (m *machine) finish(t *rapid.T, c *heldClaim, slowness time.Duration) {
	wasVoid := c.void
	err := m.d.Finish(c.Attempt, &referee.Record{}, func() error {
		time.Sleep(slowness)
		if _, err := m.d.Holding(c.Attempt); err != nil {
			t.Errorf("%s ended while it was being stored", c.Attempt)
		}
		if !errors.Is(m.d.Finish(c.Attempt, nil, func() error { return errStorage }), ErrNotCurrent) {
			t.Errorf("%s was being stored twice at once", c.Attempt)
		}
		return m.store(c.Job.ID, finished)
	})
	if wasVoid && !errors.Is(err, ErrNotCurrent) {
		t.Fatalf("%s is void, and its result gave the error %v", c.Attempt, err)
	}
	c.void = !errors.Is(err, errStorage)
}

func (m *machine) giveUp(t *rapid.T) {
	c := m.drawClaim(t)
	cause := rapid.SampledFrom([]string{"it broke", ""}).Draw(t, "cause")
	unreachable := rapid.SliceOfN(rapid.Uint32Range(0, 4), 0, 1).Draw(t, "unreachable seats")
	if err := m.d.GiveUp(context.Background(), c.Attempt, cause, unreachable); c.void && err == nil {
		t.Fatalf("%s is void, and could give up", c.Attempt)
	}
	c.void = true
}

// keepFailing has every attempt fail for long enough to park its match.
func (m *machine) keepFailing(t *rapid.T) {
	worker := drawWorker(t)
	for range 8 {
		m.work(t, worker)
		for _, c := range m.claims {
			if c.by == worker {
				_ = m.d.GiveUp(context.Background(), c.Attempt, "it broke", nil) // It may be void.
				c.void = true
			}
		}
		time.Sleep(testLease / 2)
		synctest.Wait()
	}
}

// check holds between any two actions.
func (m *machine) check(t *rapid.T) {
	synctest.Wait()
	var endings map[uint32][]string
	m.locked(func() { endings = maps.Clone(m.endings) })
	for _, job := range m.jobs {
		isHere := m.d.Status(job.ID).Changed != nil
		if len(endings[job.ID]) > 1 || isHere != (len(endings[job.ID]) == 0) {
			t.Fatalf("match %d has the endings %v, and a job: %t", job.ID, endings[job.ID], isHere)
		}
	}
	running := m.d.Running()
	if distinct := slices.Compact(slices.Sorted(slices.Values(running))); len(distinct) < len(running) {
		t.Fatalf("a match has two attempts: %v", running)
	}
	playing := map[*Entrant]int{}
	for _, id := range running {
		for _, e := range m.entrants {
			if slices.Contains(m.jobs[id-1].Entrants, e) {
				playing[e]++
			}
		}
	}
	for _, e := range m.entrants[1:] {
		if playing[e] > e.Limit {
			t.Fatalf("%s plays %d matches at once", e.Name, playing[e])
		}
	}
}

// drain has sound workers play all that is left, with a sound queue and store.
func (m *machine) drain(t *rapid.T) {
	m.locked(func() { m.storageDown, m.queueDown = false, false })
	deadline := time.Now().Add(time.Minute)
	for slices.ContainsFunc(m.jobs, func(job Job) bool { return m.isOpen(job.ID) }) {
		if time.Now().After(deadline) {
			t.Fatalf("of %d matches, only these ever end: %v", len(m.jobs), m.endings)
		}
		m.work(t, WorkerID{Token: "java"})
		for _, c := range m.claims {
			if !c.void {
				m.finish(t, c, 0)
			}
		}
		time.Sleep(tick)
		m.check(t)
	}
	time.Sleep(2 * tick)
	m.check(t)
}

func (m *machine) checkNothingIsLeft(t *rapid.T) {
	d := m.d
	d.mu.Lock()
	defer d.mu.Unlock()
	left := map[string]int{
		"jobs": len(d.jobs), "lines": len(d.perLine), "attempts": len(d.attempts),
		"resting jobs": len(d.resting), "unreachable entrants": len(d.down),
	}
	for _, r := range d.routes {
		left["offers"] += len(r.offers)
	}
	for _, e := range m.entrants[1:] {
		left["places of "+e.Name] = e.playing
		left["jobs held by "+e.Name] = len(e.held)
	}
	maps.DeleteFunc(left, func(_ string, count int) bool { return count == 0 })
	if len(left) > 0 {
		t.Fatalf("left over: %v", left)
	}
}

func TestEveryMatchEndsOnceAndLeavesNothing(t *testing.T) {
	lengths := rapid.SampledFrom([]time.Duration{0, tick, testLease / 2, 2 * testLease, reofferAfter})
	property.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			m := newMachine()
			ctx, stop := context.WithCancel(context.Background())
			defer stop()
			go m.d.Run(ctx)
			m.add(t)
			t.Repeat(map[string]func(*rapid.T){
				"":             m.check,
				"add":          m.add,
				"add again":    m.addAgain,
				"remove":       m.remove,
				"remove line":  m.removeLine,
				"work":         func(t *rapid.T) { m.work(t, drawWorker(t)) },
				"finish":       func(t *rapid.T) { m.finish(t, m.drawClaim(t), lengths.Draw(t, "slowness")) },
				"give up":      m.giveUp,
				"keep failing": m.keepFailing,
				"wait":         func(t *rapid.T) { time.Sleep(lengths.Draw(t, "length")) },
				"dial in":      func(t *rapid.T) { m.d.Reachable(rapid.SampledFrom(m.entrants).Draw(t, "entrant")) },
				"lose tickets": func(*rapid.T) { m.locked(func() { m.tickets = nil }) },
				"faults": func(t *rapid.T) {
					storage, queue := rapid.Bool().Draw(t, "storage down"), rapid.Bool().Draw(t, "queue down")
					m.locked(func() { m.storageDown, m.queueDown = storage, queue })
				},
			})
			m.drain(t)
			m.checkNothingIsLeft(t)
		})
	})
}

func TestAnEntrantPlaysExactlyAsManyMatchesAsItsLimit(t *testing.T) {
	for limit, want := range map[int]int{1: 1, 3: 3, 0: 6} {
		synctest.Test(t, func(t *testing.T) {
			m := newMachine()
			go m.d.Run(t.Context())
			entrant := &Entrant{Limit: limit}
			for id := range uint32(6) {
				m.d.Add(Job{ID: id, Route: anyWorker, Entrants: []*Entrant{entrant}})
			}
			m.d.Heartbeat(WorkerID{}, Worker{Cores: 100}, nil)
			synctest.Wait()
			if len(m.tickets) != want {
				t.Errorf("with the limit %d, the matches %v are on offer", limit, m.tickets)
			}
		})
	}
}

func TestATeamsMatchCountsOnceAgainstItsLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMachine()
		go m.d.Run(t.Context())
		team := &Entrant{Limit: 3}
		for id := range uint32(6) {
			m.d.Add(Job{ID: id, Route: anyWorker, Entrants: []*Entrant{team, team}})
		}
		m.d.Heartbeat(WorkerID{}, Worker{Cores: 100}, nil)
		synctest.Wait()
		if len(m.tickets) != 3 {
			t.Errorf("the matches %v are on offer", m.tickets)
		}
	})
}
