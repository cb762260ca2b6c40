package world

import (
	"fmt"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// New sets up a world. It fails if the map has no room for something.
func New(terrain *Map, rules belkan.Ruleset, dice Dice) (*World, error) {
	if rules != belkan.Missions && rules != belkan.Mapping {
		return nil, fmt.Errorf("unknown ruleset %.40q: use %s or %s", rules, belkan.Missions, belkan.Mapping)
	}
	w := newEmpty(terrain, rules, dice)
	if err := w.populate(); err != nil {
		return nil, err
	}
	return w, nil
}

func newEmpty(terrain *Map, rules belkan.Ruleset, dice Dice) *World {
	return &World{
		terrain: terrain, rules: rules, dice: dice,
		top:      make([]*entity, len(terrain.cells)),
		life:     belkan.FullLife,
		backpack: make([]*entity, 0, belkan.BackpackSize),
	}
}

// populate creates the entities. Changing their order would change every later random number.
func (w *World) populate() error {
	var doorways []belkan.Cell
	for i, t := range w.terrain.cells {
		if t == belkan.Doorway {
			doorways = append(doorways, w.terrain.cell(i))
		}
	}
	each := (w.terrain.rows + w.terrain.columns) / 20
	kings := each
	if w.rules == belkan.Mapping {
		kings = 0
	}

	for _, batch := range []struct {
		kind   belkan.Thing
		count  int
		ground ground
	}{
		{kind: belkan.Player, count: 1, ground: earth},
		{kind: belkan.King, count: kings, ground: openGround},
		{kind: belkan.Gift, count: kings, ground: openGround},
		{kind: belkan.Bone, count: each, ground: openGround},
		{kind: belkan.Bikini, count: each, ground: openGround},
		{kind: belkan.Shoes, count: each, ground: openGround},
		{kind: belkan.Key, count: len(doorways) + 1, ground: earth},
		{kind: belkan.Door, count: len(doorways)},
		{kind: belkan.Wolf, count: each, ground: wolfGround},
		{kind: belkan.Villager, count: each, ground: openGround},
	} {
		for i := range batch.count {
			e := w.create(batch.kind)
			if batch.kind == belkan.Door {
				w.place(e, doorways[i])
			} else if err := w.placeAtRandom(e, batch.ground); err != nil {
				return err
			}
		}
	}
	return nil
}

// create adds an entity that is not yet anywhere.
func (w *World) create(kind belkan.Thing) *entity {
	e := &entity{Entity: Entity{Kind: kind}}
	w.assignRank(e)
	w.entities = append(w.entities, e)
	switch kind {
	case belkan.Player:
		w.player = e
	case belkan.Gift:
		w.gifts = append(w.gifts, e)
		w.seen.Gifts = append(w.seen.Gifts, belkan.Cell{}) // room for Look
	case belkan.Door:
		w.doors = append(w.doors, e)
	case belkan.Wolf:
		w.wolves = append(w.wolves, e)
	case belkan.Villager:
		w.villagers = append(w.villagers, e)
	}
	return e
}
