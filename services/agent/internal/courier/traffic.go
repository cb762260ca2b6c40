package courier

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/courier/route"
)

const (
	biteRange = 4 // a wolf takes this much life, less its distance
	// How many steps a sighting stands. A villager moves every other step, and a
	// wolf one step in four.
	villagerMemory, wolfMemory = 1, 16
	// After maxBumps collisions on one errand, the cell is barred for barSteps.
	maxBumps, barSteps = 16, 300
)

// traffic keeps track of the things that move: wolves and villagers.
type traffic struct {
	wolves, villagers, barred []sighting
	// newWolf is whether a wolf has just come into sight.
	newWolf bool
	bumps   int
	bumped  sighting
}

type sighting struct {
	belkan.Cell
	until int // the last step at which it stands
}

// watch replaces the sightings in the cone with what is there now.
func (t *traffic) watch(ground *chart.Chart, from belkan.Pose, seen *belkan.Observation, step int) {
	t.newWolf = false
	for i, cell := range from.Cone() {
		switch seen.Surface[i] {
		case belkan.Wolf:
			known := len(t.wolves)
			t.wolves = slices.DeleteFunc(t.wolves, func(s sighting) bool { return s.Distance(cell) <= 2 })
			t.newWolf = t.newWolf || len(t.wolves) == known
			t.wolves = append(t.wolves, sighting{cell, step + wolfMemory})
		case belkan.Villager:
			t.villagers = append(t.villagers, sighting{cell, step + villagerMemory})
		}
	}
	expired := func(s sighting) bool { return s.until < step }
	t.wolves, t.villagers = slices.DeleteFunc(t.wolves, expired), slices.DeleteFunc(t.villagers, expired)
	for ; len(t.barred) > 0 && expired(t.barred[0]); t.barred = t.barred[1:] {
		ground.Unbar(t.barred[0].Cell)
	}
}

// bump notes a collision. Pushing on mostly works, since whatever is in the way
// moves; but each try makes a detour look better, and in the end the cell is barred.
func (t *traffic) bump(ground *chart.Chart, cell belkan.Cell, step int) {
	t.bumped = sighting{cell, step + 1}
	if t.bumps++; t.bumps >= maxBumps && ground.ThingAt(cell) == belkan.Nothing {
		ground.Bar(cell)
		t.barred, t.bumps = append(t.barred, sighting{cell, step + barSteps}), 0
	}
}

func (t *traffic) forget(ground *chart.Chart) {
	for _, s := range t.barred {
		ground.Unbar(s.Cell)
	}
	*t = traffic{}
}

// tolls returns what routes should pay for passing the traffic, when a point of life
// is worth lifePrice.
func (t *traffic) tolls(step, lifePrice int) []route.Toll {
	var tolls []route.Toll
	if t.bumped.until >= step {
		tolls = append(tolls, route.Toll{Cell: t.bumped.Cell, Cost: t.bumps * bumpCost})
	}
	for _, villager := range t.villagers {
		tolls = append(tolls, route.Toll{Cell: villager.Cell, Cost: villagerCost})
	}
	for _, wolf := range t.wolves {
		tolls = append(tolls, route.Toll{Cell: wolf.Cell, Cost: wolfCost + 10*lifePrice})
		for cell := range chart.Around(wolf.Cell, biteRange-1).Cells() {
			if bite := biteRange - wolf.Distance(cell); bite > 0 && lifePrice > 0 {
				tolls = append(tolls, route.Toll{Cell: cell, Cost: bite * lifePrice})
			}
		}
	}
	return tolls
}

// threatened reports whether a wolf has appeared that the route should allow for.
func (c *courier) threatened() bool { return c.traffic.newWolf }

// near reports whether something may be about to step onto a cell.
func (t *traffic) near(cell belkan.Cell) bool {
	beside := func(s sighting) bool { return s.Distance(cell) <= 1 }
	return slices.ContainsFunc(t.wolves, beside) || slices.ContainsFunc(t.villagers, beside)
}
