// Package body keeps track of what a Belkan player is not told at each step:
// where it is, which way it faces, and what lies behind the front of its backpack.
package body

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// Body is a player's knowledge of itself. The zero value is a player about to
// take its first step. Each step is one call of Sense and then one of Do.
type Body struct {
	// Pose is true if Located. Until then its cell is relative to where this life
	// began. The heading is always true, since every life begins facing north.
	belkan.Pose
	Located  bool
	Hand     belkan.Thing
	Backpack []belkan.Thing // from the front
	// Last is the latest action.
	Last belkan.Action
}

// Sense works out what the last action did.
func (b *Body) Sense(seen *belkan.Observation) {
	switch {
	case seen.Reset:
		*b = Body{}
	case b.Last == belkan.Forward && !seen.Collision:
		b.Cell = b.Ahead()
	case b.Last == belkan.Left:
		b.Heading = b.Heading.Left()
	case b.Last == belkan.Right:
		b.Heading = b.Heading.Right()
	case b.Last == belkan.Push && seen.Hand != b.Hand:
		b.Backpack = append(b.Backpack, b.Hand)
	case b.Last == belkan.Pop && seen.Hand != b.Hand:
		b.Backpack = slices.Delete(b.Backpack, 0, 1)
	}
	b.Hand = seen.Hand
	if seen.HasGPS {
		b.Cell, b.Located = seen.GPS, true
	}
}

// Do notes the action of this step.
func (b *Body) Do(action belkan.Action) { b.Last = action }

// Count returns how many of an item are in the hand and the backpack.
func (b *Body) Count(item belkan.Thing) int {
	n := 0
	if b.Hand == item {
		n++
	}
	for _, packed := range b.Backpack {
		if packed == item {
			n++
		}
	}
	return n
}

// Has reports whether an item is in the hand or the backpack.
func (b *Body) Has(item belkan.Thing) bool { return b.Count(item) > 0 }

// CanPush reports whether the backpack has room.
func (b *Body) CanPush() bool { return len(b.Backpack) < belkan.BackpackSize }

// HasRoom reports whether one more item can be carried.
func (b *Body) HasRoom() bool { return b.Hand == belkan.Nothing || b.CanPush() }

// Tool returns the item that must be in hand to enter a terrain, or Nothing.
func Tool(t belkan.Terrain) belkan.Thing {
	switch t {
	case belkan.Forest:
		return belkan.Shoes
	case belkan.Water:
		return belkan.Bikini
	case belkan.Doorway:
		return belkan.Key
	default:
		return belkan.Nothing
	}
}

// Open reports whether a terrain can be entered with no tool.
func Open(t belkan.Terrain) bool {
	return t == belkan.Earth || t == belkan.Stone || t == belkan.GPS
}

// Wading reports whether letting go of the held item on a terrain is death.
func Wading(t belkan.Terrain) bool { return t == belkan.Forest || t == belkan.Water }
