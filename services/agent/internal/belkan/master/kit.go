package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// kit is the tools worth carrying. Each opens ground, but takes a gift's place and
// must be pushed and popped past at every king.
type kit struct {
	wanted route.Tools
	// useful is the tools that open any known ground at all.
	useful             route.Tools
	surveyed, surveyAt int // the steps of the last survey and the next
}

// survey chooses the kit again, now and then, by pricing every set of tools.
func (c *courier) survey() {
	ground := c.chart()
	// From a doorway, a forest or a lake, a flood would leave by every side for free.
	// And a passing bar would hide what a tool is good for.
	if c.step < c.kit.surveyAt || ground.Ground(c.pose.Cell) != chart.Dry || c.traffic.bars.passing() {
		return
	}
	c.kit = kit{
		useful:   route.Useful(ground),
		surveyed: c.step,
		surveyAt: c.step + max(surveySteps, min(ground.Size(), route.MaxFlood)/surveyCellsPerStep),
	}
	if c.kit.useful == 0 {
		return
	}
	best := route.Far
	for tools := range route.AllTools + 1 {
		change, ok := c.changeTo(tools)
		if !ok || tools&^c.kit.useful != 0 {
			continue
		}
		if cost := change + c.price(tools); cost < best {
			best, c.kit.wanted = cost, tools
		}
	}
}

// changeTo returns the cost of coming by a set of tools and dropping the others, or
// false if one is out of reach.
func (c *courier) changeTo(tools route.Tools) (cost int, ok bool) {
	held := c.pack.Tools()
	for tool := route.Key; tool <= route.Bikini; tool <<= 1 {
		if tool&tools&^held == 0 {
			continue
		}
		cell, ok := c.nearestTool(tool)
		if !ok {
			return 0, false
		}
		cost += c.here.Beside(cell) * 3 / 2 // there, and part of the way back
	}
	return cost + changeCost*(tools^held).Count(), true
}

// price estimates what the near future would cost with a set of tools.
func (c *courier) price(tools route.Tools) int {
	ground, flood := c.chart(), &c.scratch
	flood.From(ground, tools, c.pose.Cell)

	interest, interests := 0, ground.Interests()
	for _, i := range flood.Reached() {
		interest += int(interests[i])
	}
	if c.rules == belkan.Mapping {
		return -interest
	}
	// A cell's doubt is in the interest of every cell within sight of it.
	doubt := interest * chart.FullDoubt / chart.FullInterest
	cost := -doubt * rateSteps * route.Step / c.leastSight() / sightShare

	gifts := ground.Where(belkan.Gift)
	for _, gift := range gifts {
		if flood.Beside(gift) == route.Far {
			cost += strandedCost / len(gifts)
		}
	}
	var kings []belkan.Cell
	for _, side := range route.Sides(ground, ground.Where(belkan.King)...) {
		if flood.At(ground.Index(side)) < route.Far {
			kings = append(kings, side)
		}
	}
	// A mission is a haul to the king, and about half as far to reach the gift.
	n := tools.Count()
	return cost + horizon*(n*rentCost+n*n*crowdCost+c.haul(tools, kings)*3/2)
}

// haul returns the mean distance from where a gift may appear to the nearest king.
func (c *courier) haul(tools route.Tools, kings []belkan.Cell) int {
	ground, flood := c.chart(), &c.scratch
	flood.From(ground, tools, kings...)
	sum, count := 0, 0
	for i, g := range ground.Grounds() {
		if g == chart.Dry {
			sum += min(flood.At(i), longestHaul)
			count++
		}
	}
	return sum / count // the player's own cell is dry
}

// equip fetches the nearest tool that the kit lacks.
func (c *courier) equip() bool {
	tool, ok := c.nearestTool(c.lacking())
	return ok && len(c.pack.Items()) < capacity && c.fetch(equipping, tool)
}

func (c *courier) lacking() route.Tools { return c.kit.wanted &^ c.pack.Tools() }

// nearestTool returns where the nearest of some tools lies.
func (c *courier) nearestTool(tools route.Tools) (belkan.Cell, bool) {
	var cells []belkan.Cell
	for _, l := range c.chart().Landmarks() {
		if route.ToolOf(l.Thing)&tools != 0 {
			cells = append(cells, l.Cell)
		}
	}
	return nearest(cells, c.here.Beside)
}
