package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// dropReach is the farthest that it goes for a good place to put something down.
const dropReach = 12 * route.Step

// unload drops an item that it has no use for: one that was in the way, or a tool
// that has left the kit. A jammed pack can give up only what is in hand.
func (c *courier) unload() bool {
	for _, item := range c.pack.Items() {
		useless := item != belkan.Gift && (route.ToolOf(item)&c.kit.wanted == 0 || c.body.Count(item) > 1)
		if useless || c.pack.Jammed() {
			return c.drop(unloading, item)
		}
	}
	return false
}

// drop puts an item down nearby, where it blocks no way if there is such a place.
func (c *courier) drop(why purpose, item belkan.Thing) bool {
	spot, roomy, ok := c.dropSpot()
	precious := why == stashing || item == belkan.Gift
	if ok && (roomy || precious) && c.begin(why, route.Goal{Cell: spot, Action: belkan.Putdown, Hand: item}) {
		return true
	}
	// Junk in a tight place is carried on, until it jams the pack.
	return !precious && c.pack.Jammed() && !c.chart().Ground(c.pose.Cell).Wet() && c.act(why, belkan.Throw)
}

// dropSpot returns the nearest roomy cell within reach, or else the nearest free one.
func (c *courier) dropSpot() (spot belkan.Cell, roomy, ok bool) {
	ground := c.chart()
	free := func(cell belkan.Cell) bool {
		return ground.Ground(cell) == chart.Dry && ground.At(cell) != belkan.GPS &&
			cell != c.pose.Cell && cell != c.cleared && !c.traffic.near(cell) && c.here.Beside(cell) < route.Far
	}
	if ahead := c.pose.Ahead(); free(ahead) && ground.Roomy(ahead) {
		return ahead, true, true
	}
	for _, i := range c.here.Reached() {
		switch cell := ground.Cell(int(i)); {
		case ok && c.here.At(int(i)) > dropReach && !c.resigned:
			return spot, false, true
		case !free(cell):
		case ground.Roomy(cell):
			return cell, true, true
		case !ok:
			spot, ok = cell, true
		}
	}
	return spot, false, ok
}

// makeRoom puts a gift down, when it can do nothing without a tool that it has no
// room for.
func (c *courier) makeRoom() bool {
	_, wanted := c.nearestTool(c.lacking())
	return wanted && c.body.Has(belkan.Gift) && c.drop(unloading, belkan.Gift)
}
