package route

import "github.com/palestra-arena/palestra/games/belkanita/rules"

// Distances gives the cost from anywhere to some goals, for an agent that is alone.
// It is Dijkstra's search backwards from the goals, run only as far as the questions
// need. The map must not change while it is in use.
type Distances struct {
	ground Ground
	role   rules.Role
	costs  []int32 // by index; one more than the cost, so that 0 means not reached
	queue  Queue[int32]
}

// DistancesTo starts a search for the ways to any of the goals.
func (g Ground) DistancesTo(role rules.Role, goals ...rules.Pose) *Distances {
	d := &Distances{ground: g, role: role, costs: make([]int32, g.bodies())}
	for _, goal := range goals {
		if !g.Map.Has(goal.Cell) {
			continue
		}
		d.offer(rules.Body{Pose: goal}, 1)
		d.offer(rules.Body{Pose: goal, Shoes: true}, 1)
	}
	return d
}

// From returns the cost of the cheapest route to a goal, or Unreachable. Outside the
// map it returns 0, which is still a lower bound.
func (d *Distances) From(b rules.Body) int {
	if !d.ground.Map.Has(b.Cell) {
		return 0
	}
	cost := &d.costs[d.ground.index(b)]
	for d.queue.Len() > 0 && (*cost == 0 || d.queue.Lowest() < int64(*cost)) {
		index, priority := d.queue.Pop()
		if priority == int64(d.costs[index]) {
			d.expand(d.ground.body(index, d.role), int(priority))
		}
	}
	if *cost == 0 {
		return Unreachable
	}
	return int(*cost) - 1
}

// expand offers every body from which one action leads to b.
func (d *Distances) expand(b rules.Body, cost int) {
	relax := func(from rules.Body, action rules.Action) {
		if to, ok := d.ground.Try(from, action, Nobody); ok && to == b {
			d.offer(from, cost+d.ground.Price.of(d.ground.Map.Cost(from, action)))
		}
	}
	from := b
	from.Heading = b.Heading.Turned(-1)
	relax(from, rules.TurnRight)
	from.Heading = b.Heading.Turned(1)
	relax(from, rules.TurnLeft)

	from = b
	for _, action := range [...]rules.Action{rules.Walk, rules.Jump} {
		from.Cell = from.Toward(b.Heading.Turned(4))
		terrain := d.ground.Map.At(from.Cell)
		if terrain == rules.Unknown || !terrain.Open() && terrain != rules.Forest {
			return
		}
		relax(from, action)
		if b.Shoes && d.ground.Map.At(b.Cell) == rules.Shoes {
			relax(rules.Body{Pose: from.Pose, Role: from.Role}, action)
		}
	}
}

func (d *Distances) offer(b rules.Body, cost int) {
	index := d.ground.index(b)
	if d.costs[index] == 0 || int32(cost) < d.costs[index] {
		d.costs[index] = int32(cost)
		d.queue.Push(index, int64(cost))
	}
}
