package classic

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
)

// wading reports whether it stands where the item in its hand keeps it alive.
func (r *reactive) wading() bool { return body.Wading(r.seen.Terrain[0]) }

func (r *reactive) canPickUp() bool { return r.HasRoom() && !r.wading() }

// pickUp returns the next action toward taking the item ahead.
func (r *reactive) pickUp() belkan.Action {
	if r.Hand != belkan.Nothing {
		return belkan.Push
	}
	return belkan.Pickup
}

// canFetch reports whether fetch would bring an item out of the backpack.
func (r *reactive) canFetch(item belkan.Thing) bool {
	return slices.Contains(r.Backpack, item) && !r.wading() && (!r.keeps(r.Hand) || r.CanPush())
}

// fetch returns the next action toward holding the backpack's front item. Called
// step after step, it throws items away until the right one is in hand.
func (r *reactive) fetch() belkan.Action {
	switch {
	case r.Hand == belkan.Nothing:
		return belkan.Pop
	case r.keeps(r.Hand):
		return belkan.Push
	default:
		return belkan.Throw
	}
}

func (r *reactive) keeps(item belkan.Thing) bool { return r.keepsGifts && item == belkan.Gift }
