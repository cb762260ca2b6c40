package dispatch

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
)

// WorkerID tells workers apart. With the token's name in it, none can pose as another.
type WorkerID struct{ Token, Process string }

// Worker is what a worker says of itself.
type Worker struct {
	Name, Version string
	Cores         int
	Abilities     []string
	// Only, if set, is a need without which it takes no match.
	Only string
}

type worker struct {
	Worker
	silence  time.Duration
	seenAt   time.Time
	finished int
}

func (w *worker) canTake(r Route) bool {
	needs := r.needs()
	return (w.Only == "" || slices.Contains(needs, w.Only)) &&
		!slices.ContainsFunc(needs, func(need string) bool { return !slices.Contains(w.Abilities, need) })
}

func (d *Dispatcher) coresFor(r Route) (cores int) {
	for _, w := range d.workers {
		if w.canTake(r) {
			cores += w.Cores
		}
	}
	return cores
}

// Heartbeat notes that a worker is alive, and renews the leases of its holdings. It
// returns all of the answer but the queue.
func (d *Dispatcher) Heartbeat(id WorkerID, self Worker, holdings []*refereev1.Holding) *refereev1.HeartbeatResponse {
	d.mu.Lock()
	defer d.mu.Unlock()
	w := d.workers[id]
	if w == nil {
		w = new(worker)
		d.workers[id] = w
		d.config.Log.Debug("a worker has come", "worker", self.Name, "cores", self.Cores)
		d.poke()
	}
	w.Worker, w.silence, w.seenAt = self, 0, d.config.Now()

	answer := &refereev1.HeartbeatResponse{LeaseSeconds: d.config.Lease.Seconds(), Watched: map[string]uint32{}}
	for name := range d.routes {
		if w.canTake(name) {
			answer.Routes = append(answer.Routes, string(name))
		}
	}
	slices.Sort(answer.Routes)
	for _, holding := range holdings {
		a := d.attempts[holding.GetAttempt()]
		if a == nil {
			answer.Lost = append(answer.Lost, holding.GetAttempt())
			continue
		}
		a.silence = 0
		a.extend(holding)
		if a.job.watchers > 0 && a.liveBytes < referee.MaxRecordBytes {
			answer.Watched[a.id] = uint32(a.live.Len())
		}
	}
	return answer
}

// extend adds a heartbeat's steps to what watchers see, if they are the next ones.
func (a *attempt) extend(holding *refereev1.Holding) {
	a.live.Header = cmp.Or(a.live.Header, holding.GetHeader())
	if a.live.Header == nil || int(holding.GetSkipped()) != a.live.Len() || a.liveBytes >= referee.MaxRecordBytes {
		return
	}
	for _, step := range holding.GetSteps() {
		a.live.Append(step)
		a.liveBytes += proto.Size(step)
	}
	if holding.GetHeader() != nil || len(holding.GetSteps()) > 0 {
		a.job.announce()
	}
}

// Workers returns who is connected and what they are doing. It leaves out the number of
// queued matches, since the dispatcher has only some of them.
func (d *Dispatcher) Workers() *refereev1.ListWorkersResponse {
	d.mu.Lock()
	defer d.mu.Unlock()
	list := &refereev1.ListWorkersResponse{}
	playing := map[*worker][]uint32{}
	for _, a := range d.attempts {
		playing[a.worker] = append(playing[a.worker], a.job.ID)
	}
	for _, w := range d.workers {
		slices.Sort(playing[w])
		list.Workers = append(list.Workers, &refereev1.Worker{
			Name: w.Name, Version: w.Version, Cores: uint32(w.Cores), Abilities: w.Abilities,
			MatchIds: playing[w], Finished: uint32(w.finished), SeenTime: timestamppb.New(w.seenAt),
		})
	}
	slices.SortFunc(list.Workers, func(a, b *refereev1.Worker) int { return cmp.Compare(a.GetName(), b.GetName()) })
	for name, r := range d.routes {
		if d.coresFor(name) == 0 && r.waiting() {
			list.UnmetNeeds = append(list.UnmetNeeds, string(name))
		}
	}
	slices.Sort(list.UnmetNeeds)
	return list
}
