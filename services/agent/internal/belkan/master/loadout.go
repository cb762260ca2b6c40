package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// loadout is the set of tools worth carrying. Each tool gives access to some ground, but it takes a gift's
// place, and costs a push and a pop at every king.
type loadout struct {
	wanted route.Tools
	// useful is the tools that open any known ground at all.
	useful                 route.Tools
	chosenAt, nextChoiceAt int // the steps of the last survey and the next
}

// chooseLoadout chooses the loadout again at intervals, by estimating the cost of every set of tools.
func (p *player) chooseLoadout() {
	known := p.chart()
	// From a doorway, a forest or a lake, a flood would leave by every side for free. And a temporary
	// block would hide what a tool is good for.
	if p.step < p.loadout.nextChoiceAt || known.Ground(p.pose.Cell) != chart.Dry ||
		p.traffic.blockedCells.anyTemporary() {
		return
	}
	p.loadout = loadout{
		useful:       route.Useful(known),
		chosenAt:     p.step,
		nextChoiceAt: p.step + max(loadoutSteps, min(known.Size(), route.MaxFlood)/loadoutCellsPerStep),
	}
	if p.loadout.useful == 0 {
		return
	}
	best := route.Far
	for tools := range route.AllTools + 1 {
		change, ok := p.changeTo(tools)
		if !ok || tools&^p.loadout.useful != 0 {
			continue
		}
		if cost := change + p.price(tools); cost < best {
			best, p.loadout.wanted = cost, tools
		}
	}
}

// changeTo returns the cost of fetching a set of tools and dropping the others, or false if one is
// out of reach.
func (p *player) changeTo(tools route.Tools) (cost int, ok bool) {
	held := p.inventory.Tools()
	for tool := route.Key; tool <= route.Bikini; tool <<= 1 {
		if tool&tools&^held == 0 {
			continue
		}
		cell, ok := p.nearestTool(tool)
		if !ok {
			return 0, false
		}
		cost += p.here.Beside(cell) * 3 / 2 // there, and part of the way back
	}
	return cost + changeCost*(tools^held).Count(), true
}

// price estimates what the near future would cost with a set of tools.
func (p *player) price(tools route.Tools) int {
	known, flood := p.chart(), &p.scratch
	flood.From(known, tools, p.pose.Cell)

	interest, interests := 0, known.Interests()
	for _, i := range flood.Reached() {
		interest += int(interests[i])
	}
	if p.rules == belkan.Mapping {
		return -interest
	}
	// A cell's uncertainty counts in the interest of every cell within sight of it.
	uncertainty := interest * chart.MaxUncertainty / chart.MaxInterest
	cost := -uncertainty * rateSteps * route.Step / p.minExploreRate() / sightShare

	gifts := known.Where(belkan.Gift)
	for _, gift := range gifts {
		if flood.Beside(gift) == route.Far {
			cost += strandedCost / len(gifts)
		}
	}
	var kings []belkan.Cell
	for _, side := range route.Sides(known, known.Where(belkan.King)...) {
		if flood.At(known.Index(side)) < route.Far {
			kings = append(kings, side)
		}
	}
	// A mission is a haul to the king, and about half as far to reach the gift.
	n := tools.Count()
	return cost + horizon*(n*toolCost+n*n*crowdCost+p.haul(tools, kings)*3/2)
}

// haul returns the mean distance from where a gift may appear to the nearest king.
func (p *player) haul(tools route.Tools, kings []belkan.Cell) int {
	known, flood := p.chart(), &p.scratch
	flood.From(known, tools, kings...)
	sum, count := 0, 0
	for i, g := range known.Grounds() {
		if g == chart.Dry {
			sum += min(flood.At(i), longestHaul)
			count++
		}
	}
	return sum / count // the player's own cell is dry
}

// equip fetches the nearest tool of the loadout that the player does not have.
func (p *player) equip() bool {
	tool, ok := p.nearestTool(p.lacking())
	return ok && len(p.inventory.Items()) < capacity && p.fetch(equipping, tool)
}

func (p *player) lacking() route.Tools { return p.loadout.wanted &^ p.inventory.Tools() }

// nearestTool returns where the nearest of some tools lies.
func (p *player) nearestTool(tools route.Tools) (belkan.Cell, bool) {
	var cells []belkan.Cell
	for _, l := range p.chart().Landmarks() {
		if route.ToolOf(l.Thing)&tools != 0 {
			cells = append(cells, l.Cell)
		}
	}
	return nearest(cells, p.here.Beside)
}
