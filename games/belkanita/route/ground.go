// Package route finds ways across a map of Belkanita, for one agent or for both at
// once. A route never collides, never falls and never enters an Unknown cell.
package route

import (
	"math"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// Unreachable is the cost of a route that does not exist. A few can be added without overflow.
const Unreachable = math.MaxInt32 / 8

// Nobody stands for the other agent's cell when that agent is to be ignored.
var Nobody = rules.Cell{Row: math.MinInt32, Column: math.MinInt32}

// A Price says what a search minimises: so much for each step, and for each unit of energy.
type Price struct{ Step, Energy int }

func (p Price) of(energy int) int { return p.Step + p.Energy*energy }

// A Ground is a map with the terms on which agents travel over it.
type Ground struct {
	Map   *rules.Map
	Price Price
	// RoadsOnly keeps the agents to the cells that the handout allows on level 0.
	RoadsOnly bool
}

var motions = [...]rules.Action{rules.Walk, rules.Jump, rules.TurnRight, rules.TurnLeft}

// Try returns the agent after an action, while the other agent is on a cell.
// It returns false if a route may not have that action there.
func (g Ground) Try(b rules.Body, action rules.Action, other rules.Cell) (rules.Body, bool) {
	switch action {
	case rules.TurnRight:
		b.Heading = b.Heading.Turned(1)
	case rules.TurnLeft:
		b.Heading = b.Heading.Turned(-1)
	case rules.Walk, rules.Jump:
		target := b.Target(action)
		terrain := g.Map.At(target)
		if !g.allows(terrain) || !g.enters(b, action, other) {
			return b, false
		}
		b.Cell = target
		b.Shoes = b.Shoes || terrain == rules.Shoes
	}
	return b, true
}

func (g Ground) allows(terrain rules.Terrain) bool {
	switch terrain {
	case rules.Road, rules.Shoes, rules.Plant, rules.Forest: // The rules say who enters a forest.
		return true
	case rules.Unknown:
		return false
	}
	return !g.RoadsOnly
}

func (g Ground) enters(b rules.Body, action rules.Action, other rules.Cell) bool {
	if action == rules.Walk {
		outcome, _ := g.Map.Walk(b, other)
		return outcome == rules.Enters
	}
	return b.Role == rules.Engineer && g.Map.At(b.Ahead()) != rules.Unknown && g.Map.Jump(b, other) == rules.Enters
}

// bodiesPerCell counts the eight headings, with and without shoes.
const bodiesPerCell = 16

func (g Ground) bodies() int { return g.Map.Size() * g.Map.Size() * bodiesPerCell }

// index numbers the bodies of one role that are inside the map.
func (g Ground) index(b rules.Body) int32 {
	index := (b.Row*g.Map.Size()+b.Column)*bodiesPerCell + int(b.Heading)*2
	if b.Shoes {
		index++
	}
	return int32(index)
}

func (g Ground) body(index int32, role rules.Role) rules.Body {
	size := int32(g.Map.Size())
	cell := index / bodiesPerCell
	pose := rules.Pose{
		Cell:    rules.Cell{Row: int(cell / size), Column: int(cell % size)},
		Heading: rules.Heading(index % bodiesPerCell / 2),
	}
	return rules.Body{Pose: pose, Role: role, Shoes: index%2 == 1}
}

// AnyHeading returns the eight poses on a cell.
func AnyHeading(cell rules.Cell) []rules.Pose {
	poses := make([]rules.Pose, 8)
	for heading := range poses {
		poses[heading] = rules.Pose{Cell: cell, Heading: rules.Heading(heading)}
	}
	return poses
}
