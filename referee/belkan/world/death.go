package world

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// Cause is why the player died. Records hold these names, so they must not change.
type Cause string

// The causes of death. A death for lack of life is put down to what took the last of it.
const (
	Fell          Cause = "precipice"
	Drowned       Cause = "water"
	DroppedBikini Cause = "dropped_bikini" // while it stood in water
	DroppedShoes  Cause = "dropped_shoes"  // while it stood in a forest
	LifeRanOut    Cause = "life"
	Bitten        Cause = "wolf"
	HitVillager   Cause = "villager"
)

var causes = [...]Cause{Fell, Drowned, DroppedBikini, DroppedShoes, LifeRanOut, Bitten, HitVillager}

// LastDeath returns the cause of the latest death, or "" if there has been none.
func (w *World) LastDeath() Cause { return w.lastDeath }

// DeathsByCause returns how often the player has died of each cause, leaving out those
// that it has not died of.
func (w *World) DeathsByCause() map[Cause]int {
	tally := map[Cause]int{}
	for i, count := range w.deathsByCause {
		if count > 0 {
			tally[causes[i]] = count
		}
	}
	return tally
}

// causeOfDeath returns why the player dies at the end of a step, or "" if it lives. The
// arguments are its life before its action, and before the wolves bit.
func (w *World) causeOfDeath(beforeAction, beforeBites int) Cause {
	ground := w.terrain.At(w.player.Cell)
	switch {
	case ground == belkan.Water && !w.equippedFor(ground):
		return DroppedBikini
	case ground == belkan.Forest && !w.equippedFor(ground):
		return DroppedShoes
	case w.life > 0:
		return ""
	case beforeAction <= 0:
		return LifeRanOut
	case beforeBites <= 0 && kindOf(w.on(w.player.Ahead())) == belkan.Villager:
		return HitVillager
	}
	return Bitten
}

func (w *World) die(cause Cause) error {
	w.deaths++
	w.lastDeath = cause
	w.deathsByCause[slices.Index(causes[:], cause)]++
	w.life = belkan.FullLife
	w.hand = nil
	w.backpack = w.backpack[:0]
	w.signals.reset = true
	w.signals.collision = false
	return w.placeAtRandom(w.player, earth)
}
