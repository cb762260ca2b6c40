package route

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// Route is a list of actions.
type Route []Leg

// Leg is an action, with what the route assumed to be ahead and in hand.
type Leg struct {
	Action belkan.Action
	Ahead  belkan.Cell
	Hand   belkan.Thing
	// Opens marks a Give that opens a door.
	Opens bool
}

// buildRoute turns moves into a route, by adding the pushes, pops and gives that they need. It stops at an
// item in the way, because picking that up changes the inventory.
func buildRoute(c *chart.Chart, pose belkan.Pose, inventory Inventory, moves []belkan.Action, goal Goal) Route {
	route := make(Route, 0, len(moves)+8)
	add := func(action belkan.Action) {
		route = append(route, Leg{Action: action, Ahead: pose.Ahead(), Hand: inventory.hand()})
	}
	take := func(item belkan.Thing) {
		var actions []belkan.Action
		actions, inventory, _ = inventory.take(item)
		for _, action := range actions {
			add(action)
		}
	}
	for _, move := range moves {
		switch ground := c.Ground(pose.Ahead()); {
		case move == belkan.Left:
			add(move)
			pose.Heading = pose.Heading.Left()
		case move == belkan.Right:
			add(move)
			pose.Heading = pose.Heading.Right()
		case ground == chart.Item:
			take(belkan.Nothing)
			add(belkan.Pickup)
			return route
		default:
			if tool := toolFor(ground); tool != belkan.Nothing {
				take(tool)
			}
			if ground == chart.Door {
				add(belkan.Give)
				route[len(route)-1].Opens = true
			}
			add(move)
			pose.Cell = pose.Ahead()
		}
	}
	if goal.Action != belkan.Idle {
		take(goal.Hand)
		add(goal.Action)
	}
	return route
}

// Holds reports whether the start of a route, as far as the player can see, is still
// safe: what was unseen may have turned out otherwise.
func (r Route) Holds(c *chart.Chart, from belkan.Cell) bool {
	here, steps := c.Ground(from), 0
	for _, leg := range r {
		switch leg.Action {
		case belkan.Left, belkan.Right:
		case belkan.Forward:
			here = c.Ground(leg.Ahead)
			if here == chart.Blocked || here == chart.Item || here.NeedsTool() && leg.Hand != toolFor(here) {
				return false
			}
			steps++
			if steps > 2*chart.Sight {
				return true
			}
		default:
			if here.Wet() {
				return false
			}
		}
	}
	return true
}

// Actions returns the route's actions.
func (r Route) Actions() []belkan.Action {
	actions := make([]belkan.Action, len(r))
	for i, leg := range r {
		actions[i] = leg.Action
	}
	return actions
}
