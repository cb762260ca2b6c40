// Package world holds the true state of a Belkan match and the rules that change
// it. It is the referee's: agents know only what is in package belkan.
package world

import (
	"cmp"
	"iter"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// World is a match in progress. A step is one call of Look and then one of Act;
// neither allocates.
type World struct {
	terrain *Map
	rules   belkan.Ruleset
	dice    Dice
	step    int

	entities                        []*entity
	gifts, doors, wolves, villagers []*entity // each by rank
	top                             []*entity // for each cell, what is seen there
	created                         int

	player           *entity
	life             int
	hand             *entity
	backpack         []*entity
	signals          signals
	missions, deaths int
	lastDeath        Cause
	deathsByCause    [len(causes)]int

	seen belkan.Observation
}

// signals are the events of one step that the next observation reports.
type signals struct{ collision, reset, gps bool }

// Look begins a step: the player looks, the others move, and the player ages. The
// observation is valid until the next Look.
func (w *World) Look() *belkan.Observation {
	seen := &w.seen
	for i, c := range w.player.Cone() {
		seen.Terrain[i] = w.terrain.At(c)
		seen.Surface[i] = kindOf(w.on(c))
	}
	seen.Gifts = seen.Gifts[:0]
	for _, gift := range w.gifts {
		if gift.Present {
			seen.Gifts = append(seen.Gifts, gift.Cell)
		}
	}

	w.moveOthers()
	w.life--
	w.show(w.player)

	seen.Life = w.life
	seen.Hand = kindOf(w.hand)
	seen.Backpack = belkan.Nothing
	if len(w.backpack) > 0 {
		seen.Backpack = w.backpack[0].Kind
	}
	seen.Collision = w.signals.collision
	seen.Reset = w.signals.reset
	seen.HasGPS = w.signals.gps
	seen.GPS = belkan.Cell{}
	if seen.HasGPS {
		seen.GPS = w.player.Cell
	}
	w.signals = signals{}
	return seen
}

// Act ends a step: the player acts, the wolves bite, and the player may die. An
// error means that the map had no room for something, and the match cannot go on.
func (w *World) Act(action belkan.Action) error {
	w.step++
	beforeAction := w.life
	if err := w.perform(action); err != nil {
		return err
	}
	beforeBites := w.life
	for _, wolf := range w.wolves {
		w.life -= max(0, biteRange-wolf.Distance(w.player.Cell))
	}
	cause := w.causeOfDeath(beforeAction, beforeBites)
	if cause == "" {
		return nil
	}
	if err := w.die(cause); err != nil {
		return err
	}
	w.hide(w.player)
	return nil
}

// biteRange is the distance at which a wolf's bite falls to nothing.
const biteRange = 4

func kindOf(e *entity) belkan.Thing {
	if e == nil {
		return belkan.Nothing
	}
	return e.Kind
}

// Map returns the terrain.
func (w *World) Map() *Map { return w.terrain }

// Steps returns the number of steps completed.
func (w *World) Steps() int { return w.step }

// Player returns where the player is.
func (w *World) Player() belkan.Pose { return w.player.Pose }

// Life returns the player's life.
func (w *World) Life() int { return w.life }

// Hand returns the item that the player holds, or Nothing.
func (w *World) Hand() belkan.Thing { return kindOf(w.hand) }

// Backpack returns the items in the backpack, from the front.
func (w *World) Backpack() []belkan.Thing {
	items := make([]belkan.Thing, len(w.backpack))
	for i, item := range w.backpack {
		items[i] = item.Kind
	}
	return items
}

// Missions returns the number of gifts delivered.
func (w *World) Missions() int { return w.missions }

// Deaths returns the number of times that the player has died.
func (w *World) Deaths() int { return w.deaths }

// Entities returns every entity but those used up, in order of creation.
func (w *World) Entities() []Entity {
	ranked := slices.SortedFunc(
		slices.Values(w.entities),
		func(a, b *entity) int { return cmp.Compare(a.rank, b.rank) },
	)
	entities := make([]Entity, len(ranked))
	for i, e := range ranked {
		entities[i] = e.Entity
	}
	return entities
}

// Roster is Entities in an order that never changes, for following each through a
// match. An item that is used up and replaced counts as the same one.
func (w *World) Roster() iter.Seq2[int, Entity] {
	return func(yield func(int, Entity) bool) {
		for i, e := range w.entities {
			if !yield(i, e.Entity) {
				return
			}
		}
	}
}
