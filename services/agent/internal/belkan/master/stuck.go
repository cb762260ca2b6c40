package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

const (
	// waitSteps is the longest that it idles before it looks again for something to do.
	waitSteps = 50
	// maxLeaps is how many new lives it tries without making a mission.
	maxLeaps = 40
	// elbowRoom is how far it stands back from a barred cell.
	elbowRoom = 4
)

// giveWay stands back from a barred cell: the player itself may be what keeps a wolf
// or a villager in a dead end.
func (c *courier) giveWay() bool {
	ground, bars := c.chart(), &c.traffic.bars
	if !bars.within(elbowRoom, c.pose.Cell) {
		return false
	}
	for _, i := range c.here.Reached() {
		if cell := ground.Cell(int(i)); ground.Grounds()[i] == chart.Dry && !bars.within(elbowRoom, cell) {
			return c.begin(yielding, route.Goal{Cell: cell})
		}
	}
	return false
}

// wait idles, when nothing can be done from here. If a new life might begin
// somewhere better, it resigns this one.
func (c *courier) wait() bool {
	steps := waitSteps
	switch {
	case c.traffic.bars.passing():
		steps = shortestBar / 2
	case !c.ending() && c.leaps < maxLeaps && c.worthANewLife():
		c.resigned, steps = true, 1
		c.leaps++
	}
	if len(c.pack.Items()) > 0 {
		steps = min(steps, c.spareLife()/4)
	}
	c.act(waiting, belkan.Idle)
	c.errand.until = c.step + steps
	return true
}

// worthANewLife reports whether there is a way to die, and a life that began
// elsewhere could make missions.
func (c *courier) worthANewLife() bool {
	if _, ok := c.nearestEdge(); !ok || c.rules != belkan.Missions || len(c.seen.Gifts) == 0 {
		return false
	}
	if !c.located() {
		return true
	}
	ground := c.chart()
	gifts := slices.DeleteFunc(ground.Where(belkan.Gift), func(gift belkan.Cell) bool { return c.here.Beside(gift) < route.Far })
	c.scratch.From(ground, route.AllTools, route.Sides(ground, gifts...)...)
	reaches := func(t belkan.Terrain) bool {
		return slices.ContainsFunc(c.scratch.Reached(), func(i int32) bool { return ground.At(ground.Cell(int(i))) == t })
	}
	_, king := nearest(ground.Where(belkan.King), c.scratch.Beside)
	return reaches(belkan.Unknown) || king && reaches(belkan.Earth)
}

// leap walks off the nearest edge, if it has resigned and has nothing left to lose.
func (c *courier) leap() bool {
	if !c.resigned {
		return false
	}
	edge, ok := c.nearestEdge()
	c.resigned = ok && len(c.pack.Items()) == 0 &&
		c.begin(leaping, route.Goal{Cell: edge, Action: belkan.Forward, Hand: belkan.Nothing})
	return c.resigned
}

// nearestEdge returns the nearest cell that it is death to enter empty-handed.
func (c *courier) nearestEdge() (belkan.Cell, bool) {
	ground := c.chart()
	for _, i := range c.here.Reached() {
		for h := range belkan.West + 1 {
			edge := ground.Cell(int(i)).Toward(h, 1)
			if t := ground.At(edge); (t == belkan.Precipice || t == belkan.Water) && ground.Grounds()[i] == chart.Dry {
				return edge, true
			}
		}
	}
	return belkan.Cell{}, false
}
