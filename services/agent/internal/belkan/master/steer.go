package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// steer returns the next action of the errand's route. It mends the route, or
// chooses another errand, when it must.
func (c *courier) steer() belkan.Action {
	if c.errand.purpose == waiting && c.step < c.errand.until {
		return belkan.Idle
	}
	ahead := c.seen.Surface[belkan.ConeAhead]
	inTheWay := len(c.route) > 0 && c.route[0].Action == belkan.Forward && ahead != belkan.Nothing
	if c.seen.Collision || inTheWay && (ahead == belkan.Wolf || ahead == belkan.Villager) {
		c.traffic.holdUp(c.chart(), c.pose.Ahead(), c.step)
	}

	switch {
	case len(c.route) == 0 || c.outdated():
		c.choose()
	case c.seen.Collision || inTheWay || c.traffic.newWolf ||
		c.errand.purpose != leaping && !c.route.Holds(c.chart(), c.pose.Cell):
		// A way that is much longer now may make another errand better.
		if limit := len(c.route) + detourSteps; !c.findRoute(c.errand.goal) || len(c.route) > limit {
			c.choose()
		}
	}
	if len(c.route) == 0 {
		return c.errand.goal.Action
	}
	return c.follow(ahead)
}

// follow takes the next action off the route.
func (c *courier) follow(ahead belkan.Thing) belkan.Action {
	// A door stays open for at least three steps, so a route walks through at once.
	// One that is still open needs no key.
	if c.route[0].Opens && ahead != belkan.Door {
		c.route = c.route[1:]
	}
	action := c.route[0].Action
	if action == belkan.Forward && ahead == belkan.Wolf {
		return belkan.Idle // it seldom moves off in time, and running into it costs 10 life
	}
	c.route = c.route[1:]
	return action
}

// findRoute sets the route to a goal, and reports whether there is one.
func (c *courier) findRoute(goal route.Goal) bool {
	c.route, _ = c.finder.Find(c.chart(), c.pose, c.pack, goal, c.traffic.tolls(c.frail()))
	c.rerouted = true
	return len(c.route) > 0
}
