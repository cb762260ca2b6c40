package pipeline

import (
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// Shortest returns a plan with the fewest entries, or nil if there is none.
func (s Site) Shortest() rules.Plan {
	return s.newPlanner(tariff{straight: 1, bend: 1}).cheapest()
}

// A tariff is what a planner minimises.
type tariff struct {
	straight, bend int // each joint after the first, by how the pipe goes into it
	reshape        int // each joint that is dug or raised
	impact         int // each unit of impact
	// plant, if it is set, gives the cost of ending on a plant, or route.Unreachable.
	plant func(rules.Cell) int
}

type planner struct {
	Site
	tariff   tariff
	toPlant  []int32 // the least impact from each joint on, by index
	banned   map[rules.Entry]bool
	searches int
}

func (s Site) newPlanner(t tariff) *planner {
	toPlant := s.leastImpacts(s.Map.Find(rules.Plant), upstream)
	return &planner{Site: s, tariff: t, toPlant: toPlant, banned: map[rules.Entry]bool{}}
}

// A label is a pipe from the leak, known by its last joint.
type label struct {
	joint
	side         int // by which it left the joint before
	cost, impact int
	complete     bool
	parent       *label
}

// maxSearches bounds the branching of withoutRepeats, which is exponential at worst.
const maxSearches = 200

// cheapest returns the cheapest plan without a banned entry, or nil.
func (p *planner) cheapest() rules.Plan {
	p.searches = 0
	return p.plan(p.withoutRepeats())
}

// withoutRepeats is branch and bound. The search may come back to a cell at a lower
// level, to get down a cliff. A real pipe lacks one of those two entries, so each is
// banned in turn.
func (p *planner) withoutRepeats() *label {
	bound := p.search()
	repeats := repeatedEntries(p.plan(bound))
	if repeats == nil {
		return bound
	}
	var best *label
	for _, entry := range repeats {
		if p.searches >= maxSearches || best != nil && best.cost == bound.cost {
			break
		}
		p.banned[entry] = true
		found := p.withoutRepeats()
		delete(p.banned, entry)
		if found != nil && (best == nil || found.cost < best.cost) {
			best = found
		}
	}
	return best
}

// repeatedEntries returns two entries of a plan that are on one cell, or nil.
func repeatedEntries(plan rules.Plan) []rules.Entry {
	seen := make(map[rules.Cell]rules.Entry, len(plan))
	for _, entry := range plan {
		if first, ok := seen[entry.Cell]; ok {
			return []rules.Entry{first, entry}
		}
		seen[entry.Cell] = entry
	}
	return nil
}

// search takes pipes in order of cost. It extends one only if it has less impact than
// every cheaper pipe that came into the same joint from the same side.
func (p *planner) search() *label {
	p.searches++
	leastImpact := slices.Repeat([]int32{route.Unreachable}, p.joints()*len(sides))
	least := func(l *label) *int32 { return &leastImpact[p.index(l.joint)*len(sides)+l.side] }
	var queue route.Queue[*label]
	push := func(l label) { queue.Push(&l, int64(l.cost)*route.Unreachable+int64(l.impact)) }
	offer := func(l label) {
		if l.impact < int(*least(&l)) && p.canFinish(l) && !p.banned[p.entry(l.joint)] {
			push(l)
		}
	}
	p.eachLevel(p.Leak, func(j joint, impact int) { offer(p.extend(nil, j, 0, impact)) })
	for queue.Len() > 0 {
		l, _ := queue.Pop()
		if l.complete {
			return l
		}
		if l.impact >= int(*least(l)) {
			continue
		}
		*least(l) = int32(l.impact)
		if p.Map.At(l.Cell) == rules.Plant {
			// The match ends as soon as the pipe reaches a plant, so it cannot go on.
			if whole := p.complete(*l); whole.cost < route.Unreachable {
				push(whole)
			}
			continue
		}
		p.eachNext(l.joint, downstream, func(j joint, side, impact int) {
			if l.parent == nil || j.Cell != l.parent.Cell {
				offer(p.extend(l, j, side, impact))
			}
		})
	}
	return nil
}

func (p *planner) canFinish(l label) bool {
	rest := int(p.toPlant[p.index(l.joint)])
	countedTwice, _ := p.reshaping(l.joint)
	return rest < route.Unreachable && l.impact+rest-countedTwice <= p.MaxImpact
}

func (p *planner) extend(parent *label, j joint, side, impact int) label {
	l := label{joint: j, side: side, cost: impact * p.tariff.impact, impact: impact, parent: parent}
	if p.entry(j).Op != 0 {
		l.cost += p.tariff.reshape
	}
	if parent == nil {
		return l
	}
	l.impact += parent.impact
	if parent.parent != nil && parent.side == side {
		l.cost += parent.cost + p.tariff.straight
	} else {
		l.cost += parent.cost + p.tariff.bend
	}
	return l
}

func (p *planner) complete(l label) label {
	l.complete = true
	if p.tariff.plant != nil {
		l.cost += p.tariff.plant(l.Cell)
	}
	return l
}

func (p *planner) plan(l *label) rules.Plan {
	var plan rules.Plan
	for ; l != nil; l = l.parent {
		plan = append(plan, p.entry(l.joint))
	}
	slices.Reverse(plan)
	return plan
}
