package courier

import (
	"math/bits"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/route"
)

// kit is the tools worth carrying. Each opens ground, but takes a gift's place and
// must be pushed and popped past at every king.
type kit struct {
	wanted route.Tools
	// useful is the tools whose discovery would change its mind.
	useful             route.Tools
	surveyed, surveyAt int // the steps of the last survey and the next
}

// survey chooses the kit again, now and then, by pricing every set of tools.
func (c *courier) survey() {
	// From a doorway, a forest or a lake, a flood would leave by every side for free.
	// And a passing bar would hide what a tool is good for.
	if c.step < c.kit.surveyAt || c.chart().Ground(c.pose.Cell) != chart.Dry || c.traffic.bars.passing() {
		return
	}
	c.kit.surveyed, c.kit.surveyAt = c.step, c.step+max(surveySteps, min(c.chart().Size(), route.MaxFlood)/surveyCellsPerStep)
	ground, held := c.chart(), c.pack.Tools()
	needed := route.Needed(ground)

	// What it would cost to come by each tool, perhaps with the help of the others.
	var fetch [route.AllTools + 1]int
	known := held
	for _, l := range ground.Landmarks() {
		known |= route.ToolOf(l.Thing)
	}
	c.floodHere()
	for tool := route.Key; tool <= route.Bikini; tool <<= 1 {
		fetch[tool] = route.Far
	}
	for _, l := range ground.Landmarks() {
		if tool := route.ToolOf(l.Thing); tool != 0 {
			fetch[tool] = min(fetch[tool], c.here.Beside(l.Cell))
		}
	}

	best := route.Far
	c.kit.useful = needed
	for tools := range route.AllTools + 1 {
		if tools&^(needed&known) != 0 {
			continue
		}
		cost := 0
		for tool := route.Key; tool <= route.Bikini; tool <<= 1 {
			switch {
			case tools&^held&tool != 0:
				cost += min(fetch[tool], route.Far/4)*fetchPercent/100 + changeCost
			case held&^tools&tool != 0:
				cost += changeCost
			}
		}
		if cost >= route.Far/8 {
			continue
		}
		if cost += c.price(tools); cost < best {
			best, c.kit.wanted = cost, tools
		}
	}
}

// price estimates what the near future would cost with a set of tools.
func (c *courier) price(tools route.Tools) int {
	ground, flood := c.chart(), &c.scratch
	flood.From(ground, tools, c.pose.Cell)

	// Each cell's doubt is in the interest of all within sight of it.
	interest, interests := 0, ground.Interests()
	for _, i := range flood.Reached() {
		interest += int(interests[i])
	}
	doubt := interest / (chart.FullInterest / chart.FullDoubt)
	if c.rules == belkan.Mapping {
		return -min(interest, route.Far/2) + bits.OnesCount8(uint8(tools))
	}
	cost := -min(doubt*rateSteps*route.Step/c.leastSight()*sightPercent/100, route.Far/2)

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
	count := bits.OnesCount8(uint8(tools))
	return cost + horizonMissions*(rentCost*count+crowdCost*count*count+c.haul(tools, kings)*haulPercent/100)
}

// haul returns the mean distance from where a gift may appear to the nearest king.
func (c *courier) haul(tools route.Tools, kings []belkan.Cell) int {
	ground, flood := c.chart(), &c.scratch
	flood.From(ground, tools, kings...)
	sum, count := 0, 1
	for i, g := range ground.Grounds() {
		if g == chart.Dry {
			sum += min(flood.At(i), longestHaul)
			count++
		}
	}
	return sum / count
}

// equip fetches the nearest tool that the kit lacks.
func (c *courier) equip() bool {
	tool, ok := c.nearestTool()
	return ok && len(c.pack.Items()) < belkan.BackpackSize &&
		c.begin(equipping, route.Goal{Cell: tool, Action: belkan.Pickup, Hand: belkan.Nothing})
}

func (c *courier) nearestTool() (belkan.Cell, bool) {
	var tools []belkan.Cell
	for _, l := range c.chart().Landmarks() {
		if route.ToolOf(l.Thing)&c.kit.wanted&^c.pack.Tools() != 0 {
			tools = append(tools, l.Cell)
		}
	}
	return nearest(tools, c.here.Beside)
}
