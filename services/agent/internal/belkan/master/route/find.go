package route

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// Goal is where a route ends.
type Goal struct {
	belkan.Cell
	// Action is done facing the cell. Idle means to walk onto the cell instead.
	Action belkan.Action
	// Hand is what must be in hand for the action.
	Hand belkan.Thing
}

// Penalty is an extra cost for entering a cell.
type Penalty struct {
	belkan.Cell
	Cost int
}

// A grip is a rotation of the inventory: as it is at the start (0), or with one of the three tools in
// hand. A route rotates the inventory only just before it must, so no other rotation matters.
const grips = 4

func gripFor(g chart.Ground) int32 { return int32(g-chart.Door) + 1 }

// Finder runs A* over cells, headings and grips. It keeps its tables between searches.
type Finder struct {
	chart *chart.Chart
	// guide holds the distances to the goal, which are the heuristic of A*.
	guide     Flood
	moveCosts moveCosts
	// swaps[a][b] is the cost of going from grip a to b, and finish[a] that of
	// going from a to the goal's hand. Either may be Far.
	swaps  [grips][grips]int32
	finish [grips]int32

	blockOf []int32 // for each cell, its place in blocks, plus 1
	blocks  []block
	queue   queue
}

// block holds the states of one cell, so that a search needs memory only where it goes.
type block struct {
	cell, estimate, penalty int32
	cost, parent            [4 * grips]int32
}

// state is a block's place, a grip and a heading.
type state int32

func stateOf(block, grip int32, h belkan.Heading) state { return state(block<<4 | grip<<2 | int32(h)) }
func (s state) block() int32                            { return int32(s >> 4) }
func (s state) grip() int32                             { return int32(s >> 2 & 3) }
func (s state) heading() belkan.Heading                 { return belkan.Heading(s & 3) }
func (s state) slot() int                               { return int(s & 15) }

// Find returns a cheapest route to a goal, or false if it finds none.
func (f *Finder) Find(
	c *chart.Chart,
	from belkan.Pose,
	inventory Inventory,
	goal Goal,
	penalties []Penalty,
) (Route, bool) {
	if !f.prepare(c, from.Cell, inventory, goal) {
		return nil, false
	}
	for _, penalty := range penalties {
		if c.Ground(penalty.Cell) != chart.Blocked {
			f.blocks[f.block(c.Index(penalty.Cell))].penalty += int32(penalty.Cost)
		}
	}
	start := stateOf(f.block(c.Index(from.Cell)), 0, from.Heading)
	f.reach(start, start, 0)

	target := c.Index(goal.Cell)
	best := int32(Far)
	last := start
	for f.queue.size > 0 && len(f.blocks) < MaxFlood {
		s := state(f.queue.pop())
		if f.queue.cost >= best {
			break
		}
		b := &f.blocks[s.block()]
		here, cost := int(b.cell), b.cost[s.slot()]
		ahead := here + c.Strides()[s.heading()]
		if goal.Action == belkan.Idle && here == target {
			best, last = cost, s
			break
		}
		if goal.Action != belkan.Idle && ahead == target && !c.Grounds()[here].Wet() && cost+f.finish[s.grip()] < best {
			best = cost + f.finish[s.grip()]
			last = s
		}
		f.reach(stateOf(s.block(), s.grip(), s.heading().Left()), s, cost+Step)
		f.reach(stateOf(s.block(), s.grip(), s.heading().Right()), s, cost+Step)
		if goal.Action == belkan.Idle || ahead != target {
			f.advance(s, here, ahead, cost)
		}
	}
	if best == Far {
		return nil, false
	}
	return buildRoute(c, from, inventory, f.moves(last), goal), true
}

// advance reaches the cell ahead of a state, with the tool that it needs.
func (f *Finder) advance(s state, here, ahead int, cost int32) {
	from := f.chart.Grounds()[here]
	to := f.chart.Grounds()[ahead]
	moveCost, grip := f.moveCosts[from][to], s.grip()
	if moveCost == 0 {
		return
	}
	if to.NeedsTool() {
		grip = gripFor(to)
		moveCost += f.swaps[s.grip()][grip]
	}
	if moveCost >= Far {
		return
	}
	next := f.block(ahead)
	f.reach(stateOf(next, grip, s.heading()), s, cost+moveCost+f.blocks[next].penalty)
}

func (f *Finder) reach(s, parent state, cost int32) {
	if b := &f.blocks[s.block()]; cost < b.cost[s.slot()] {
		b.cost[s.slot()] = cost
		b.parent[s.slot()] = int32(parent)
		f.queue.push(int32(s), cost+b.estimate)
	}
}

// block returns the place of a cell's block, which it makes if need be.
func (f *Finder) block(cell int) int32 {
	if f.blockOf[cell] == 0 {
		b := block{
			cell:     int32(cell),
			estimate: min(f.guide.distance[cell], f.guide.queue.cost),
			penalty:  -discount(f.chart.Interests()[cell]),
		}
		for i := range b.cost {
			b.cost[i] = Far
		}
		f.blocks = append(f.blocks, b)
		f.blockOf[cell] = int32(len(f.blocks))
	}
	return f.blockOf[cell] - 1
}

// moves returns the turns and steps that lead to a state.
func (f *Finder) moves(s state) []belkan.Action {
	var moves []belkan.Action
	for {
		parent := state(f.blocks[s.block()].parent[s.slot()])
		switch {
		case parent == s:
			slices.Reverse(moves)
			return moves
		case parent.heading() == s.heading():
			moves = append(moves, belkan.Forward)
		case parent.heading().Left() == s.heading():
			moves = append(moves, belkan.Left)
		default:
			moves = append(moves, belkan.Right)
		}
		s = parent
	}
}
