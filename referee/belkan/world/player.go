package world

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

const (
	villagerBump = 1 // life lost by walking into one
	wolfBump     = 10
	throwRange   = 3
)

func (w *World) perform(action belkan.Action) error {
	ahead := w.player.Ahead()
	switch action {
	case belkan.Forward:
		return w.walk(ahead)
	case belkan.Left:
		w.player.Heading = w.player.Heading.Left()
	case belkan.Right:
		w.player.Heading = w.player.Heading.Right()
	case belkan.Pickup:
		if item := w.on(ahead); w.hand == nil && kindOf(item).IsItem() {
			w.hide(item)
			w.hand = item
		}
	case belkan.Putdown:
		if w.hand != nil && w.isFree(ahead, openGround) {
			w.place(w.release(), ahead)
		}
	case belkan.Push:
		if w.hand != nil && len(w.backpack) < belkan.BackpackSize {
			w.backpack = append(w.backpack, w.release())
		}
	case belkan.Pop:
		if w.hand == nil && len(w.backpack) > 0 {
			w.hand = w.backpack[0]
			w.backpack = slices.Delete(w.backpack, 0, 1)
		}
	case belkan.Give:
		return w.give(w.on(ahead))
	case belkan.Throw:
		if w.hand != nil {
			w.throw(w.release())
		}
	}
	return nil
}

// release empties the hand and returns what was in it.
func (w *World) release() *entity {
	item := w.hand
	w.hand = nil
	return item
}

// equippedFor reports whether the player holds what a terrain needs, if anything.
func (w *World) equippedFor(t belkan.Terrain) bool {
	switch t {
	case belkan.Water:
		return w.Hand() == belkan.Bikini
	case belkan.Forest:
		return w.Hand() == belkan.Shoes
	default:
		return true
	}
}

func (w *World) walk(to belkan.Cell) error {
	if obstacle := w.on(to); obstacle != nil {
		w.signals.collision = true
		switch obstacle.Kind {
		case belkan.Villager:
			w.life -= villagerBump
		case belkan.Wolf:
			w.life -= wolfBump
		}
		return nil
	}
	switch t := w.terrain.At(to); {
	case t == belkan.Precipice:
		return w.die(Fell)
	case t == belkan.Water && !w.equippedFor(t):
		return w.die(Drowned)
	case t == belkan.Wall, !w.equippedFor(t):
		w.signals.collision = true
	default:
		w.place(w.player, to)
		w.signals.gps = t == belkan.GPS
	}
	return nil
}

func (w *World) give(to *entity) error {
	switch item, taker := w.Hand(), kindOf(to); {
	case item == belkan.Key && taker == belkan.Door:
		w.sendAway(to)
	case item == belkan.Bone && taker == belkan.Wolf:
		w.sendAway(to)
		bone := w.release()
		if w.rules == belkan.Missions {
			return w.replace(bone)
		}
	case item == belkan.Gift && taker == belkan.King:
		w.missions++
		w.life += belkan.GiftLife
		gift := w.release()
		i := slices.Index(w.gifts, gift)
		w.gifts = append(slices.Delete(w.gifts, i, i+1), gift)
		return w.replace(gift)
	}
	return nil
}

// replace brings a used-up item back as a new one.
func (w *World) replace(item *entity) error {
	w.assignRank(item)
	return w.placeAtRandom(item, openGround)
}

// throw lands an item as far ahead as it can, or loses it.
func (w *World) throw(item *entity) {
	if w.rules == belkan.Mapping {
		return
	}
	reach := 0
	for n := 1; n <= throwRange; n++ {
		c := w.player.Toward(w.player.Heading, n)
		if w.on(c) != nil {
			return
		}
		if w.isFree(c, openGround) {
			reach = n
		}
	}
	if reach > 0 {
		w.place(item, w.player.Toward(w.player.Heading, reach))
	}
}
