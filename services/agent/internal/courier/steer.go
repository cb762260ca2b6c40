package courier

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/route"
)

// steer returns the next action of the errand's route. It mends the route, or
// chooses another errand, when it must.
func (c *courier) steer() belkan.Action {
	if c.errand.purpose == waiting && c.step < c.errand.until {
		return belkan.Idle
	}
	if c.seen.Collision && c.errand.purpose != none {
		c.traffic.bump(c.chart(), c.pose.Ahead(), c.step)
	}
	switch {
	case len(c.route) == 0 || c.outdated():
		c.choose()
	case c.seen.Collision || c.obstructed() || c.threatened():
		// A way that is much longer now may make another errand better.
		if limit := len(c.route) + detourSteps; !c.findRoute(c.errand.goal) || len(c.route) > limit {
			c.choose()
		}
	}
	if len(c.route) == 0 {
		return c.errand.goal.Action
	}

	// A door stays open for three steps or more, and Forward is always the next.
	if c.route[0].Opens && c.seen.Surface[belkan.ConeAhead] != belkan.Door {
		c.route = c.route[1:]
	}
	action := c.route[0].Action
	c.route = c.route[1:]
	if c.report.Plan != nil {
		c.report.Plan = c.route.Actions()
	}
	return action
}

// obstructed reports whether something that the route did not foresee is in its way.
func (c *courier) obstructed() bool {
	if ahead := c.seen.Surface[belkan.ConeAhead]; c.route[0].Action == belkan.Forward && ahead != belkan.Nothing {
		return true
	}
	return c.errand.purpose != leaping && !c.route.Holds(c.chart(), c.pose.Cell)
}

// findRoute sets the route to a goal, and reports whether there is one.
func (c *courier) findRoute(goal route.Goal) bool {
	if goal.Action == belkan.Idle && goal.Cell == c.pose.Cell {
		return false
	}
	c.route, _ = c.finder.Find(c.chart(), c.pose, c.pack, goal, c.traffic.tolls(c.step, c.lifePrice()))
	c.report.Plan = []belkan.Action{} // filled in once this step's action is taken off
	return len(c.route) > 0
}
