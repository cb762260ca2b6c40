// Package pipeline plans a pipe from the leak to a plant, and the steps in which the
// two agents lay it. Its plans can all be built: they keep off walls and precipices,
// use no cell twice, and dig or raise a cell by 1 at most.
package pipeline

import (
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// A Site is where a pipe is wanted.
type Site struct {
	Map  *rules.Map
	Leak rules.Cell
	// MaxImpact is the most impact that the pipe may have.
	MaxImpact int
	// Guess, if it is set, lets a pipe cross Unknown cells. They are then taken to have
	// that terrain, and whatever height suits the pipe.
	Guess rules.Terrain
}

// A joint is a cell of a pipe, with the height that it has once it is dug or raised.
type joint struct {
	rules.Cell
	level int
}

const levels = rules.MaxHeight + 1

var sides = [...]rules.Heading{rules.North, rules.East, rules.South, rules.West}

func (s Site) joints() int { return s.Map.Size() * s.Map.Size() * levels }

func (s Site) index(j joint) int { return (j.Row*s.Map.Size()+j.Column)*levels + j.level }

func (s Site) entry(j joint) rules.Entry {
	return rules.Entry{Cell: j.Cell, Op: j.level - s.Map.Height(j.Cell)}
}

// reshaping returns the impact of giving a joint its level, and false if no pipe can be there.
func (s Site) reshaping(j joint) (impact int, ok bool) {
	terrain := s.Map.At(j.Cell)
	switch {
	case !terrain.Open() || j.level < 0 || j.level >= levels:
		return 0, false
	case terrain == rules.Unknown:
		return 0, s.Guess != 0
	}
	op := s.entry(j).Op
	if op == 0 {
		return 0, true
	}
	return rules.Impact(reshapeAction(op), terrain), s.Map.CanReshape(j.Cell, op)
}

func reshapeAction(op int) rules.Action {
	if op < 0 {
		return rules.Dig
	}
	return rules.Raise
}

// installing returns a cell's share of the impact of one Install.
func (s Site) installing(cell rules.Cell) int {
	terrain := s.Map.At(cell)
	if terrain == rules.Unknown {
		terrain = s.Guess
	}
	return rules.Impact(rules.Install, terrain)
}

// eachLevel visits the joints that a cell can have, with the impact of reshaping.
func (s Site) eachLevel(cell rules.Cell, visit func(j joint, impact int)) {
	for level := range levels {
		if impact, ok := s.reshaping(joint{cell, level}); ok {
			visit(joint{cell, level}, impact)
		}
	}
}

// How the level may change from a joint to the next, in each direction along the pipe.
const (
	downstream = -1
	upstream   = 1
)

// eachNext visits the joints that can be joined to one, with the impact that each adds.
func (s Site) eachNext(from joint, direction int, visit func(j joint, side, impact int)) {
	own := s.installing(from.Cell)
	for side, heading := range sides {
		cell := from.Toward(heading)
		for _, level := range [...]int{from.level, from.level + direction} {
			if impact, ok := s.reshaping(joint{cell, level}); ok {
				visit(joint{cell, level}, side, own+s.installing(cell)+impact)
			}
		}
	}
}

// leastImpacts returns, by index, the least impact of a pipe between each joint and any
// of some ends. It is route.Unreachable where that is more than MaxImpact.
func (s Site) leastImpacts(ends []rules.Cell, direction int) []int32 {
	impacts := slices.Repeat([]int32{route.Unreachable}, s.joints())
	var queue route.Queue[joint]
	offer := func(j joint, impact int) {
		if index := s.index(j); impact <= s.MaxImpact && impact < int(impacts[index]) {
			impacts[index] = int32(impact)
			queue.Push(j, int64(impact))
		}
	}
	for _, end := range ends {
		s.eachLevel(end, offer)
	}
	// No joint of a pipe is higher than the leak can be raised.
	highest := s.Map.Height(s.Leak) + 1
	for queue.Len() > 0 {
		from, impact := queue.Pop()
		known := impact == int64(impacts[s.index(from)])
		if known && (from.level <= highest || s.Map.At(s.Leak) == rules.Unknown) {
			s.eachNext(from, direction, func(j joint, _, added int) { offer(j, int(impact)+added) })
		}
	}
	return impacts
}

// A Prospect says what a cell could be worth to a pipe. Either impact may be route.Unreachable.
type Prospect struct {
	// FromLeak is the least impact of a pipe from the leak to the cell.
	FromLeak int
	// Whole is about the least impact of a pipe from the leak through the cell to a plant.
	Whole int
}

// Prospects returns the prospect of each cell inside the map.
func (s Site) Prospects() func(rules.Cell) Prospect {
	fromLeak := s.leastImpacts([]rules.Cell{s.Leak}, downstream)
	toPlant := s.leastImpacts(s.Map.Find(rules.Plant), upstream)
	return func(cell rules.Cell) Prospect {
		best := Prospect{route.Unreachable, route.Unreachable}
		first := s.index(joint{cell, 0})
		for index := first; index < first+levels; index++ {
			best.FromLeak = min(best.FromLeak, int(fromLeak[index]))
			if whole := int(fromLeak[index] + toPlant[index]); whole <= s.MaxImpact {
				best.Whole = min(best.Whole, whole)
			}
		}
		return best
	}
}
