package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

const (
	biteRange = 4 // a wolf takes this much life, less its distance
	// For how many steps a sighting is remembered. A villager moves every other step, and a
	// wolf one step in four.
	villagerMemory = 1
	wolfMemory     = 16
	holdUpMemory   = 20
)

// traffic keeps track of the things that move: wolves and villagers.
type traffic struct {
	wolves, villagers []sighting
	// newWolf is whether a wolf has just come into sight.
	newWolf bool
	// holdUps counts the steps lost in a row to things in the way. The latest was at heldAt.
	holdUps      int
	heldAt       sighting
	blockedCells blockedCells
}

type sighting struct {
	belkan.Cell
	until int // the last step at which it is remembered
}

// watch adds what is in the cone, and drops what has grown old.
func (t *traffic) watch(known *chart.Chart, from belkan.Pose, seen *belkan.Observation, step int) {
	t.newWolf = false
	for i, cell := range from.Cone() {
		switch seen.Surface[i] {
		case belkan.Wolf:
			// One that was lately seen next to this cell is most likely the same wolf.
			before := len(t.wolves)
			t.wolves = slices.DeleteFunc(t.wolves, func(s sighting) bool {
				return s.Distance(cell) <= 1 && s.until < step+wolfMemory
			})
			t.newWolf = t.newWolf || len(t.wolves) == before
			t.wolves = append(t.wolves, sighting{Cell: cell, until: step + wolfMemory})
		case belkan.Villager:
			t.villagers = append(t.villagers, sighting{Cell: cell, until: step + villagerMemory})
		}
	}
	expired := func(s sighting) bool { return s.until < step }
	t.wolves = slices.DeleteFunc(t.wolves, expired)
	t.villagers = slices.DeleteFunc(t.villagers, expired)
	if expired(t.heldAt) {
		t.holdUps = 0
	}
	t.blockedCells.lift(known, step)
}

// holdUp notes a step that was lost to something on a cell. Trying again usually works, because the
// thing moves. But each try makes a detour look better, and in the end the cell is blocked.
func (t *traffic) holdUp(known *chart.Chart, cell belkan.Cell, step int) {
	t.heldAt = sighting{Cell: cell, until: step + holdUpMemory}
	t.holdUps++
	if t.holdUps >= maxHoldUps && known.ThingAt(cell) == belkan.Nothing {
		longest := longestVillagerBlock
		if slices.ContainsFunc(t.wolves, func(s sighting) bool { return s.Cell == cell }) {
			longest = longestWolfBlock
		}
		t.blockedCells.add(known, cell, step, longest)
		t.holdUps = 0
	}
}

// penalties returns the extra costs of routes that pass wolves and villagers. Bites count only when life
// is low.
func (t *traffic) penalties(lowOnLife bool) []route.Penalty {
	var penalties []route.Penalty
	if t.holdUps > 0 {
		penalties = append(penalties, route.Penalty{Cell: t.heldAt.Cell, Cost: t.holdUps * holdUpCost})
	}
	for _, villager := range t.villagers {
		penalties = append(penalties, route.Penalty{Cell: villager.Cell, Cost: villagerCost})
	}
	for _, wolf := range t.wolves {
		penalties = append(penalties, route.Penalty{Cell: wolf.Cell, Cost: wolfCost})
		for cell := range chart.Around(wolf.Cell, biteRange-1).Cells() {
			if bite := biteRange - wolf.Distance(cell); bite > 0 && lowOnLife {
				penalties = append(penalties, route.Penalty{Cell: cell, Cost: bite * biteCost})
			}
		}
	}
	return penalties
}

// near reports whether something may be about to step onto a cell.
func (t *traffic) near(cell belkan.Cell) bool {
	beside := func(s sighting) bool { return s.Distance(cell) <= 1 }
	return slices.ContainsFunc(t.wolves, beside) || slices.ContainsFunc(t.villagers, beside)
}

// bite returns the life that the known wolves take from a cell at each step.
func (t *traffic) bite(cell belkan.Cell) (sum int) {
	for _, wolf := range t.wolves {
		sum += max(0, biteRange-wolf.Distance(cell))
	}
	return sum
}
