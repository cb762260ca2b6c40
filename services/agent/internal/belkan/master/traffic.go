package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

const (
	biteRange = 4 // a wolf takes this much life, less its distance
	// How many steps a sighting stands. A villager moves every other step, and a
	// wolf one step in four.
	villagerMemory, wolfMemory, holdUpMemory = 1, 16, 20
)

// traffic keeps track of the things that move: wolves and villagers.
type traffic struct {
	wolves, villagers []sighting
	// newWolf is whether a wolf has just come into sight.
	newWolf bool
	// holdUps counts the steps lost in a row of hold-ups, the latest at heldAt.
	holdUps int
	heldAt  sighting
	bars    bars
}

type sighting struct {
	belkan.Cell
	until int // the last step at which it stands
}

// watch adds what is in the cone, and drops what has grown old.
func (t *traffic) watch(ground *chart.Chart, from belkan.Pose, seen *belkan.Observation, step int) {
	t.newWolf = false
	for i, cell := range from.Cone() {
		switch seen.Surface[i] {
		case belkan.Wolf:
			// One that was lately seen next to this cell is most likely the same wolf.
			known := len(t.wolves)
			t.wolves = slices.DeleteFunc(t.wolves, func(s sighting) bool {
				return s.Distance(cell) <= 1 && s.until < step+wolfMemory
			})
			t.newWolf = t.newWolf || len(t.wolves) == known
			t.wolves = append(t.wolves, sighting{cell, step + wolfMemory})
		case belkan.Villager:
			t.villagers = append(t.villagers, sighting{cell, step + villagerMemory})
		}
	}
	expired := func(s sighting) bool { return s.until < step }
	t.wolves, t.villagers = slices.DeleteFunc(t.wolves, expired), slices.DeleteFunc(t.villagers, expired)
	if expired(t.heldAt) {
		t.holdUps = 0
	}
	t.bars.lift(ground, step)
}

// holdUp notes a step lost to something on a cell. Trying again mostly works, since
// it moves; but each try makes a detour look better, and in the end the cell is barred.
func (t *traffic) holdUp(ground *chart.Chart, cell belkan.Cell, step int) {
	t.heldAt = sighting{cell, step + holdUpMemory}
	if t.holdUps++; t.holdUps >= maxHoldUps && ground.ThingAt(cell) == belkan.Nothing {
		longest := longestVillagerBar
		if slices.ContainsFunc(t.wolves, func(s sighting) bool { return s.Cell == cell }) {
			longest = longestWolfBar
		}
		t.bars.add(ground, cell, step, longest)
		t.holdUps = 0
	}
}

// tolls returns what routes should pay for passing the traffic. Only a frail player
// minds bites.
func (t *traffic) tolls(frail bool) []route.Toll {
	var tolls []route.Toll
	if t.holdUps > 0 {
		tolls = append(tolls, route.Toll{Cell: t.heldAt.Cell, Cost: t.holdUps * holdUpCost})
	}
	for _, villager := range t.villagers {
		tolls = append(tolls, route.Toll{Cell: villager.Cell, Cost: villagerCost})
	}
	for _, wolf := range t.wolves {
		tolls = append(tolls, route.Toll{Cell: wolf.Cell, Cost: wolfCost})
		for cell := range chart.Around(wolf.Cell, biteRange-1).Cells() {
			if bite := biteRange - wolf.Distance(cell); bite > 0 && frail {
				tolls = append(tolls, route.Toll{Cell: cell, Cost: bite * biteCost})
			}
		}
	}
	return tolls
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
