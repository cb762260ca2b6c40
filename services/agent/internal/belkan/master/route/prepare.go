package route

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// guideSlack is how far past the player the guide is flooded.
const guideSlack = 6 * Step

// prepare readies the tables for a search, and reports whether there may be a route.
func (f *Finder) prepare(c *chart.Chart, from belkan.Cell, inventory Inventory, goal Goal) bool {
	for i := range f.blocks {
		f.blockOf[f.blocks[i].cell] = 0
	}
	if size := len(c.Grounds()); size > len(f.blockOf) {
		f.blockOf = make([]int32, size+size/4)
	}
	f.chart, f.blocks = c, f.blocks[:0]
	f.queue.clear()

	f.priceGrips(inventory, goal)
	f.moveCosts = newMoveCosts(inventory.Tools(), 0)
	if inventory.Jammed() {
		for from := range f.moveCosts {
			f.moveCosts[from][chart.Item] = 0
		}
	}
	return f.floodGuide(from, goal)
}

func (f *Finder) priceGrips(inventory Inventory, goal Goal) {
	price := func(from Inventory, item belkan.Thing) int32 {
		if actions, _, ok := from.take(item); ok {
			return Step * int32(len(actions))
		}
		return Far
	}
	inventories := [grips]Inventory{inventory}
	for g := chart.Door; g <= chart.Water; g++ {
		_, inventories[gripFor(g)], _ = inventory.take(toolFor(g))
	}
	for grip, from := range inventories {
		for g := chart.Door; g <= chart.Water; g++ {
			f.swaps[grip][gripFor(g)] = price(from, toolFor(g))
		}
		f.finish[grip] = price(from, goal.Hand)
	}
}

// floodGuide floods backward from the goal until just past the player. It reports
// whether it got there.
func (f *Finder) floodGuide(from belkan.Cell, goal Goal) bool {
	var backward moveCosts
	for a := chart.Dry; a <= chart.Water; a++ {
		for b := chart.Dry; b <= chart.Water; b++ {
			backward[a][b] = f.moveCosts[b][a]
		}
	}
	ends := Sides(f.chart, goal.Cell)
	if goal.Action == belkan.Idle {
		ends = []belkan.Cell{goal.Cell}
	}
	player := f.chart.Index(from)
	enough := func(distance int) bool { return distance > f.guide.At(player)+guideSlack }
	f.guide.spread(f.chart, &backward, f.chart.Interests(), enough, ends)
	return f.guide.At(player) < Far
}
