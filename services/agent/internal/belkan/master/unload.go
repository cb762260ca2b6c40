package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// dropReach is the farthest that it goes for a good place to put something down.
const dropReach = 12 * route.Step

// unload drops an item that it has no use for: one that was in the way, or a tool that is not in the
// loadout any more. A jammed inventory can give up only what is in hand.
func (p *player) unload() bool {
	for _, item := range p.inventory.Items() {
		useless := item != belkan.Gift && (route.ToolOf(item)&p.loadout.wanted == 0 || p.body.Count(item) > 1)
		if useless || p.inventory.Jammed() {
			return p.drop(unloading, item)
		}
	}
	return false
}

// drop puts an item down nearby, where it blocks no way if there is such a place.
func (p *player) drop(why purpose, item belkan.Thing) bool {
	spot, roomy, ok := p.dropSpot()
	precious := why == stashing || item == belkan.Gift
	if ok && (roomy || precious) && p.begin(why, route.Goal{Cell: spot, Action: belkan.Putdown, Hand: item}) {
		return true
	}
	// In a tight place, a useless item is kept until it jams the inventory.
	return !precious && p.inventory.Jammed() && !p.chart().Ground(p.pose.Cell).Wet() && p.act(why, belkan.Throw)
}

// dropSpot returns the nearest roomy cell within reach, or else the nearest free one.
func (p *player) dropSpot() (spot belkan.Cell, roomy, ok bool) {
	known := p.chart()
	free := func(cell belkan.Cell) bool {
		return known.Ground(cell) == chart.Dry && known.At(cell) != belkan.GPS &&
			cell != p.pose.Cell && cell != p.cleared && !p.traffic.near(cell) && p.here.Beside(cell) < route.Far
	}
	if ahead := p.pose.Ahead(); free(ahead) && known.Roomy(ahead) {
		return ahead, true, true
	}
	for _, i := range p.here.Reached() {
		switch cell := known.Cell(int(i)); {
		case ok && p.here.At(int(i)) > dropReach && !p.resigned:
			return spot, false, true
		case !free(cell):
		case known.Roomy(cell):
			return cell, true, true
		case !ok:
			spot, ok = cell, true
		}
	}
	return spot, false, ok
}

// makeRoom puts a gift down, when it can do nothing without a tool that it has no
// room for.
func (p *player) makeRoom() bool {
	_, wanted := p.nearestTool(p.lacking())
	return wanted && p.body.Has(belkan.Gift) && p.drop(unloading, belkan.Gift)
}
