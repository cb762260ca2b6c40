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
	// maxRestarts is how many new lives it tries without making a mission.
	maxRestarts = 40
	// giveWayDistance is how far it stands back from a blocked cell.
	giveWayDistance = 4
)

// giveWay stands back from a blocked cell: the player itself may be what keeps a wolf
// or a villager in a dead end.
func (p *player) giveWay() bool {
	known, blockedCells := p.chart(), &p.traffic.blockedCells
	if !blockedCells.within(giveWayDistance, p.pose.Cell) {
		return false
	}
	for _, i := range p.here.Reached() {
		if cell := known.Cell(int(i)); known.Grounds()[i] == chart.Dry && !blockedCells.within(giveWayDistance, cell) {
			return p.begin(yielding, route.Goal{Cell: cell})
		}
	}
	return false
}

// wait idles when nothing can be done from here. If a new life might begin somewhere better, it
// decides to end this one.
func (p *player) wait() bool {
	steps := waitSteps
	switch {
	case p.traffic.blockedCells.anyTemporary():
		steps = shortestBlock / 2
	case !p.ending() && p.restarts < maxRestarts && p.worthANewLife():
		p.resigned, steps = true, 1
		p.restarts++
	}
	if len(p.inventory.Items()) > 0 {
		steps = min(steps, p.spareLife()/4)
	}
	p.act(waiting, belkan.Idle)
	p.task.until = p.step + steps
	return true
}

// worthANewLife reports whether there is a way to die, and a life that began
// elsewhere could make missions.
func (p *player) worthANewLife() bool {
	if _, ok := p.nearestEdge(); !ok || p.rules != belkan.Missions || len(p.seen.Gifts) == 0 {
		return false
	}
	if !p.located() {
		return true
	}
	known := p.chart()
	gifts := slices.DeleteFunc(
		known.Where(belkan.Gift),
		func(gift belkan.Cell) bool { return p.here.Beside(gift) < route.Far },
	)
	p.scratch.From(known, route.AllTools, route.Sides(known, gifts...)...)
	reaches := func(t belkan.Terrain) bool {
		return slices.ContainsFunc(p.scratch.Reached(), func(i int32) bool { return known.At(known.Cell(int(i))) == t })
	}
	_, king := nearest(known.Where(belkan.King), p.scratch.Beside)
	return reaches(belkan.Unknown) || king && reaches(belkan.Earth)
}

// dieOnPurpose walks off the nearest edge, if it has resigned and has nothing left to lose.
func (p *player) dieOnPurpose() bool {
	if !p.resigned {
		return false
	}
	edge, ok := p.nearestEdge()
	p.resigned = ok && len(p.inventory.Items()) == 0 &&
		p.begin(restarting, route.Goal{Cell: edge, Action: belkan.Forward, Hand: belkan.Nothing})
	return p.resigned
}

// nearestEdge returns the nearest cell that it is death to enter empty-handed.
func (p *player) nearestEdge() (belkan.Cell, bool) {
	known := p.chart()
	for _, i := range p.here.Reached() {
		for h := range belkan.West + 1 {
			edge := known.Cell(int(i)).Toward(h, 1)
			if t := known.At(edge); (t == belkan.Precipice || t == belkan.Water) && known.Grounds()[i] == chart.Dry {
				return edge, true
			}
		}
	}
	return belkan.Cell{}, false
}
