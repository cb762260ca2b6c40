package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// steer returns the next action of the task's route. When it must, it finds a new route or chooses
// another task.
func (p *player) steer() belkan.Action {
	if p.task.purpose == waiting && p.step < p.task.until {
		return belkan.Idle
	}
	ahead := p.seen.Surface[belkan.ConeAhead]
	inTheWay := len(p.route) > 0 && p.route[0].Action == belkan.Forward && ahead != belkan.Nothing
	if p.seen.Collision || inTheWay && (ahead == belkan.Wolf || ahead == belkan.Villager) {
		p.traffic.holdUp(p.chart(), p.pose.Ahead(), p.step)
	}

	switch {
	case len(p.route) == 0 || p.outdated():
		p.choose()
	case p.seen.Collision || inTheWay || p.traffic.newWolf ||
		p.task.purpose != restarting && !p.route.Holds(p.chart(), p.pose.Cell):
		// A route that has become much longer may make another task better.
		if limit := len(p.route) + detourSteps; !p.findRoute(p.task.goal) || len(p.route) > limit {
			p.choose()
		}
	}
	if len(p.route) == 0 {
		return p.task.goal.Action
	}
	return p.follow(ahead)
}

// follow takes the next action off the route.
func (p *player) follow(ahead belkan.Thing) belkan.Action {
	// A door stays open for at least three steps, so a route walks through at once.
	// One that is still open needs no key.
	if p.route[0].Opens && ahead != belkan.Door {
		p.route = p.route[1:]
	}
	action := p.route[0].Action
	if action == belkan.Forward && ahead == belkan.Wolf {
		return belkan.Idle // it seldom moves off in time, and running into it costs 10 life
	}
	p.route = p.route[1:]
	return action
}

// findRoute sets the route to a goal, and reports whether there is one.
func (p *player) findRoute(goal route.Goal) bool {
	p.route, _ = p.finder.Find(p.chart(), p.pose, p.inventory, goal, p.traffic.penalties(p.lowOnLife()))
	p.rerouted = true
	return len(p.route) > 0
}
