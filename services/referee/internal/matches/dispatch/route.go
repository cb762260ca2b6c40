package dispatch

import (
	"container/list"
	"slices"
	"strings"
	"time"
)

// Route is what a match needs of a worker, such as "python+sandbox".
type Route string

// anyWorker is the route of a match that needs nothing.
const anyWorker Route = "any"

// NewRoute returns the route for some needs.
func NewRoute(needs ...string) Route {
	if len(needs) == 0 {
		return anyWorker
	}
	return Route(strings.Join(slices.Compact(slices.Sorted(slices.Values(needs))), "+"))
}

func (r Route) needs() []string {
	if r == anyWorker {
		return nil
	}
	return strings.Split(string(r), "+")
}

// route holds the jobs with one Route that wait or are offered.
type route struct {
	lines  map[Line]*list.List
	turns  []Line // the lines, from the one that is served next
	offers map[*job]*offer
}

type offer struct {
	number int
	sentAt time.Time // zero until it is sent
}

func newRoute() *route { return &route{lines: map[Line]*list.List{}, offers: map[*job]*offer{}} }

// line returns a line's jobs. A new line is served first.
func (r *route) line(name Line) *list.List {
	if r.lines[name] == nil {
		r.lines[name] = list.New()
		r.turns = slices.Insert(r.turns, 0, name)
	}
	return r.lines[name]
}

// next takes the first job that can start from the line whose turn it is, or returns
// nil. Jobs that it passes over are left with the entrant that they wait for.
func (r *route) next() *job {
	for len(r.turns) > 0 {
		name := r.turns[0]
		r.turns = r.turns[1:]
		for jobs := r.lines[name]; jobs.Len() > 0; {
			j := jobs.Remove(jobs.Front()).(*job)
			if !j.removed && !j.hold() {
				r.turns = append(r.turns, name)
				return j
			}
		}
		delete(r.lines, name)
	}
	return nil
}

// waiting reports whether any job is in one of the route's lines.
func (r *route) waiting() bool {
	for _, jobs := range r.lines {
		for e := jobs.Front(); e != nil; e = e.Next() {
			if !e.Value.(*job).removed {
				return true
			}
		}
	}
	return false
}
