package courier

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/route"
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
	ground := c.chart()
	free := func(cell belkan.Cell) bool {
		return ground.Ground(cell) == chart.Dry && ground.At(cell) != belkan.GPS &&
			cell != c.pose.Cell && cell != c.cleared && !c.traffic.near(cell)
	}
	put := func(cell belkan.Cell) bool {
		return c.begin(why, route.Goal{Cell: cell, Action: belkan.Putdown, Hand: item})
	}
	if ahead := c.pose.Ahead(); free(ahead) && ground.Roomy(ahead) && put(ahead) {
		return true
	}
	var cramped []belkan.Cell
	for _, i := range c.here.Reached() {
		cell := ground.Cell(int(i))
		if len(cramped) > 0 && c.here.At(int(i)) > dropReach && !c.resigned {
			break
		}
		if !free(cell) || c.here.Beside(cell) == route.Far {
			continue
		}
		if !ground.Roomy(cell) {
			cramped = append(cramped, cell)
		} else if put(cell) {
			return true
		} else {
			break
		}
	}
	if why == stashing || item == belkan.Gift {
		return len(cramped) > 0 && put(cramped[0])
	}
	// Junk in a tight place is carried on, until it jams the pack.
	return c.pack.Jammed() && !ground.Ground(c.pose.Cell).Wet() && c.act(why, belkan.Throw)
}

// makeRoom puts a gift down, when it can do nothing without a tool that it has no
// room for.
func (c *courier) makeRoom() bool {
	_, wanted := c.nearestTool()
	return wanted && c.body.Has(belkan.Gift) && c.drop(unloading, belkan.Gift)
}
