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

// populate creates the entities. Their order decides every later draw of the dice.
func (w *World) populate() error {
	var doorways []belkan.Cell
	for i, t := range w.terrain.cells {
		if t == belkan.Doorway {
			doorways = append(doorways, w.terrain.cell(i))
		}
	}
	each := (w.terrain.rows + w.terrain.columns) / 20
	royal := each
	if w.rules == belkan.Mapping {
		royal = 0
	}

	for _, batch := range []struct {
		kind   belkan.Thing
		count  int
		ground ground
	}{
		{belkan.Player, 1, earth},
		{belkan.King, royal, openGround},
		{belkan.Gift, royal, openGround},
		{belkan.Bone, each, openGround},
		{belkan.Bikini, each, openGround},
		{belkan.Shoes, each, openGround},
		{belkan.Key, len(doorways) + 1, earth},
		{kind: belkan.Door, count: len(doorways)},
		{belkan.Wolf, each, wolfGround},
		{belkan.Villager, each, openGround},
	} {
		for i := range batch.count {
			e := w.create(batch.kind)
			if batch.kind == belkan.Door {
				w.place(e, doorways[i])
			} else if err := w.scatter(e, batch.ground); err != nil {
				return err
			}
		}
	}
	return nil
}

// create adds an entity that is not yet anywhere.
func (w *World) create(kind belkan.Thing) *entity {
	e := &entity{Entity: Entity{Kind: kind}}
	w.enlist(e)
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
