package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// purpose is the reason for an errand, as its note in a replay.
type purpose string

const (
	locating   purpose = "to a GPS point"
	collecting purpose = "to a gift"
	delivering purpose = "to a king"
	exploring  purpose = "exploring"
	equipping  purpose = "fetching a tool"
	unloading  purpose = "dropping what is not worth carrying"
	stashing   purpose = "setting things down before dying"
	leaping    purpose = "stuck: starting a new life"
	yielding   purpose = "giving way"
	waiting    purpose = "nothing to do"
)

// errand is what the courier is doing now. One with no route is its goal's action alone.
type errand struct {
	purpose purpose
	goal    route.Goal
	until   int // the step at which waiting ends

	// When the errand began: what stood on the goal's cell, that cell's interest, and
	// the count of leads.
	thing           belkan.Thing
	interest, leads int
}

// choose begins the first errand, in order of urgency, that can be done.
func (c *courier) choose() {
	c.route = nil
	c.placeGifts()
	if c.deliverHere() {
		return
	}
	c.here.From(c.chart(), c.pack.Tools(), c.pose.Cell)
	if c.ending() {
		first(c.stash, c.leap, c.explore, c.wait)
		return
	}
	c.survey()
	first(c.work, c.workWithAnotherKit, c.makeRoom, c.explore, c.giveWay, c.wait)
}

func (c *courier) work() bool { return first(c.locate, c.unload, c.equip, c.sightsee, c.tour) }

// workWithAnotherKit brings the survey forward when work has just run out.
func (c *courier) workWithAnotherKit() bool {
	if c.kit.surveyed == c.step || c.errand.purpose == exploring {
		return false
	}
	c.kit.surveyAt = c.step
	c.survey()
	return c.work()
}

// first tries errands in turn until one begins.
func first(errands ...func() bool) bool {
	return slices.ContainsFunc(errands, func(begin func() bool) bool { return begin() })
}

// begin starts an errand if there is a route to its goal.
func (c *courier) begin(why purpose, goal route.Goal) bool {
	if !c.findRoute(goal) {
		return false
	}
	c.adopt(why, goal)
	return true
}

func (c *courier) adopt(why purpose, goal route.Goal) {
	c.errand = errand{
		purpose: why, goal: goal, leads: c.leads(),
		thing: c.chart().ThingAt(goal.Cell), interest: c.chart().Interest(goal.Cell),
	}
}

// act makes an errand of one action, where the player stands.
func (c *courier) act(why purpose, action belkan.Action) bool {
	c.route = nil
	c.adopt(why, route.Goal{Cell: c.pose.Cell, Action: action})
	return true
}

// outdated reports whether the errand should be chosen afresh.
func (c *courier) outdated() bool {
	e, ground := &c.errand, c.chart()
	switch {
	case ground.ThingAt(e.goal.Cell) != e.thing, c.leads() != e.leads:
		return true
	case c.ending() && len(c.pack.Items()) > 0:
		return e.purpose != stashing && (e.purpose != delivering || len(c.traffic.wolves) > 0)
	case e.purpose == exploring:
		return ground.Interest(e.goal.Cell)*100 <= e.interest*spentPercent
	default:
		return false
	}
}

// leads counts the known things that may call for another errand.
func (c *courier) leads() int {
	count := 0
	for _, l := range c.chart().Landmarks() {
		if l.Thing == belkan.King || l.Thing == belkan.Gift || route.ToolOf(l.Thing)&c.kit.useful&^c.pack.Tools() != 0 {
			count++
		}
	}
	if !c.located() {
		count += len(c.chart().GPSPoints())
	}
	return count
}

// locate goes to the nearest GPS point, if the player is lost.
func (c *courier) locate() bool {
	if c.located() {
		return false
	}
	ground := c.chart()
	point, ok := nearest(ground.GPSPoints(), func(cell belkan.Cell) int { return c.here.At(ground.Index(cell)) })
	return ok && c.begin(locating, route.Goal{Cell: point})
}

// nearest returns the cell of least distance, unless all are Far.
func nearest(cells []belkan.Cell, distance func(belkan.Cell) int) (best belkan.Cell, ok bool) {
	least := route.Far
	for _, cell := range cells {
		if d := distance(cell); d < least {
			best, least = cell, d
		}
	}
	return best, least < route.Far
}
