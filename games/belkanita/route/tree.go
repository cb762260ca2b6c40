package route

import (
	"iter"
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// A Tree holds the cheapest routes from one agent to everywhere: Dijkstra's search
// forwards. The zero value is ready, and a tree that is used again keeps its memory.
type Tree struct {
	ground Ground
	branch []branch // by index
	seen   []int32  // the indexes to clear before the next search
	queue  Queue[int32]
}

type branch struct {
	cost   int32 // one more than the cost, so that 0 means not reached
	energy int32
	parent int32
	action int8
}

// An Arrival is a body that the agent can become, and what it takes to get there.
type Arrival struct {
	rules.Body
	Cost, Energy int
}

// Grow yields every body that the agent can reach while the other agent stays on a cell,
// cheapest first. It yields nothing for an agent outside the map.
func (t *Tree) Grow(g Ground, start rules.Body, other rules.Cell) iter.Seq[Arrival] {
	return func(yield func(Arrival) bool) {
		if !g.Map.Has(start.Cell) {
			return
		}
		t.reset(g)
		t.offer(start, branch{cost: 1, parent: -1})
		for t.queue.Len() > 0 {
			index, priority := t.queue.Pop()
			here := t.branch[index]
			if priority != int64(here.cost) {
				continue
			}
			b := g.body(index, start.Role)
			if !yield(Arrival{b, int(here.cost) - 1, int(here.energy)}) {
				return
			}
			for _, action := range motions {
				if to, ok := g.Try(b, action, other); ok {
					energy := g.Map.Cost(b, action)
					t.offer(to, branch{
						cost:   here.cost + int32(g.Price.of(energy)),
						energy: here.energy + int32(energy),
						parent: index,
						action: int8(action),
					})
				}
			}
		}
	}
}

func (t *Tree) reset(g Ground) {
	for _, index := range t.seen {
		t.branch[index] = branch{}
	}
	if len(t.branch) != g.bodies() {
		t.branch = make([]branch, g.bodies())
	}
	t.ground = g
	t.seen = t.seen[:0]
	t.queue.items = t.queue.items[:0]
}

func (t *Tree) offer(b rules.Body, next branch) {
	index := t.ground.index(b)
	switch known := t.branch[index].cost; {
	case known == 0:
		t.seen = append(t.seen, index)
	case known <= next.cost:
		return
	}
	t.branch[index] = next
	t.queue.Push(index, int64(next.cost))
}

// Actions returns the route to a body that the last Grow has yielded.
func (t *Tree) Actions(to rules.Body) []rules.Action {
	var actions []rules.Action
	for at := t.branch[t.ground.index(to)]; at.parent >= 0; at = t.branch[at.parent] {
		actions = append(actions, rules.Action(at.action))
	}
	slices.Reverse(actions)
	return actions
}

// CellCosts returns the cost to each cell that an agent can reach alone.
func (g Ground) CellCosts(start rules.Body) func(rules.Cell) int {
	size := g.Map.Size()
	costs := slices.Repeat([]int{Unreachable}, size*size)
	for arrival := range new(Tree).Grow(g, start, Nobody) {
		cost := &costs[arrival.Row*size+arrival.Column]
		*cost = min(*cost, arrival.Cost)
	}
	return func(cell rules.Cell) int {
		if !g.Map.Has(cell) {
			return Unreachable
		}
		return costs[cell.Row*size+cell.Column]
	}
}
