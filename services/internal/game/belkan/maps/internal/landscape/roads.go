package landscape

import (
	"container/heap"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// roads lays stone paths on a canvas.
type roads struct {
	*canvas
	slopes []int // what makes a road bend on open ground

	// The state of a search is reused, so that each search costs only as much as it visits.
	searches  int
	visitedIn []int
	cameFrom  []belkan.Cell
}

func newRoads(c *canvas) *roads {
	return &roads{
		canvas:    c,
		slopes:    c.noise(6),
		visitedIn: make([]int, len(c.cells)),
		cameFrom:  make([]belkan.Cell, len(c.cells)),
	}
}

// layNetwork joins a point in each district to those of its neighbours.
func (r *roads) layNetwork(spacing int) {
	across := max(2, (r.inland.width+spacing/2)/spacing)
	var towns []belkan.Cell
	for i, district := range r.inland.divided(across) {
		towns = append(towns, r.pickTown(district))
		north, west := i >= across, i%across > 0
		if north && west && r.randomBelow(3) > 0 { // mostly one of the two, so some roads make loops
			north = r.randomBelow(2) == 0
			west = !north
		}
		if north {
			r.lay(towns[i], towns[i-across])
		}
		if west {
			r.lay(towns[i], towns[i-1])
		}
	}
	for side := range belkan.Heading(4) { // roads out of the country
		for range across / 2 {
			edge := r.inland.nearest(r.pickCell(r.inland).Toward(side, r.width))
			if isWalkable(r.at(edge)) {
				r.pave(r.route(edge, func(at belkan.Cell) bool { return r.at(at) == belkan.Stone }))
			}
		}
	}
}

// pickTown prefers dry land in the open.
func (r *roads) pickTown(district area) (at belkan.Cell) {
	for range 20 {
		at = r.pickCell(district.grown(-1))
		if r.isOpen(at) && isWalkable(r.at(at)) {
			break
		}
	}
	return at
}

func (r *roads) lay(from, to belkan.Cell) {
	if r.isOpen(from) && r.isOpen(to) {
		r.pave(r.route(from, func(at belkan.Cell) bool { return at == to }))
	}
}

// pave makes a route into a road two cells wide.
func (r *roads) pave(route []belkan.Cell) {
	for _, step := range route {
		for at := range (area{top: step.Row, left: step.Column, height: 2, width: 2}).all() {
			if r.isOpen(at) {
				r.set(at, belkan.Stone)
			}
		}
	}
}

// joinAll adds the bridges and paths that make the map playable.
func (r *roads) joinAll() {
	joined := make([]bool, len(r.cells))
	join := func(from belkan.Cell) {
		route := r.route(from, func(at belkan.Cell) bool { return joined[r.index(at)] })
		r.pave(slices.DeleteFunc(route, func(at belkan.Cell) bool { return isWalkable(r.at(at)) }))
		r.flood(from, joined, isWalkable)
	}
	// The first search finds nothing joined yet, and so begins the network.
	for at := range r.inland.all() {
		if r.isOpen(at) && isWalkable(r.at(at)) && !joined[r.index(at)] {
			join(at)
		}
	}
	reachable := r.reachable()
	for at := range r.whole().all() {
		if !r.isSeen(at, reachable) {
			lookout := r.inland.nearest(at)
			join(lookout)
			r.flood(lookout, reachable, isPassable)
		}
	}
}

// route returns the cheapest way in the open to a goal, or nil if there is none.
func (r *roads) route(from belkan.Cell, isGoal func(belkan.Cell) bool) []belkan.Cell {
	r.searches++
	r.visitedIn[r.index(from)] = r.searches
	queue := &frontier{{cost: 0, index: r.index(from), at: from}}
	for queue.Len() > 0 {
		here := heap.Pop(queue).(openCell)
		if isGoal(here.at) {
			route := []belkan.Cell{here.at}
			for at := here.at; at != from; {
				at = r.cameFrom[r.index(at)]
				route = append(route, at)
			}
			return route
		}
		// A cell costs the same from every side, so the first way to it is the best.
		for _, next := range around(here.at) {
			if i := r.index(next); r.isOpen(next) && r.visitedIn[i] != r.searches {
				r.visitedIn[i] = r.searches
				r.cameFrom[i] = here.at
				heap.Push(queue, openCell{cost: here.cost + r.cost(i), index: i, at: next})
			}
		}
	}
	return nil
}

// cost makes roads merge, keep to the valleys, and cross water where it is narrow.
func (r *roads) cost(i int) int {
	slope := r.slopes[i] * r.slopes[i] / (unit * 16)
	switch r.cells[i] {
	case belkan.Stone:
		return 10
	case belkan.Forest:
		return 16 + slope
	case belkan.Water:
		return 70 + slope
	case belkan.Precipice:
		return 120 + slope
	default:
		return 8 + slope
	}
}

// openCell is a cell that a search has reached but not yet expanded.
type openCell struct {
	cost, index int
	at          belkan.Cell
}

// frontier is a heap of open cells, cheapest first.
type frontier []openCell

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(l any)   { *f = append(*f, l.(openCell)) }

func (f frontier) Less(i, j int) bool {
	return f[i].cost < f[j].cost || f[i].cost == f[j].cost && f[i].index < f[j].index
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
