package world

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// Entity is anything that stands on the map.
type Entity struct {
	Kind belkan.Thing
	belkan.Pose
	// Present is false while it is carried, lost or away.
	Present bool
}

// entity is an Entity with the world's bookkeeping. An item that is used up and
// replaced keeps its entity and gets a new rank, so that a step never allocates.
type entity struct {
	Entity
	rank  int     // its place in the order of creation
	away  int     // steps until a door or wolf returns
	under *entity // the next present entity on the same cell, by rank
}

// on returns the present entity of lowest rank on a cell, or nil.
func (w *World) on(c belkan.Cell) *entity {
	if !w.terrain.contains(c) {
		return nil
	}
	return w.top[w.terrain.index(c)]
}

// show makes e present on its cell.
func (w *World) show(e *entity) {
	if e.Present {
		return
	}
	link := &w.top[w.terrain.index(e.Cell)]
	for *link != nil && (*link).rank < e.rank {
		link = &(*link).under
	}
	e.Present = true
	e.under = *link
	*link = e
}

// hide takes e, which is present, off its cell.
func (w *World) hide(e *entity) {
	link := &w.top[w.terrain.index(e.Cell)]
	for *link != e {
		link = &(*link).under
	}
	e.Present = false
	*link = e.under
}

// place makes e present on the given cell.
func (w *World) place(e *entity, c belkan.Cell) {
	if e.Present {
		w.hide(e)
	}
	e.Cell = c
	w.show(e)
}

// ground is a set of terrains, as their letters.
type ground string

const (
	earth      ground = "T"
	openGround ground = "TS"
	wolfGround ground = "TSB"
)

// isFree reports whether a cell is of the given ground and has nothing on it.
func (w *World) isFree(c belkan.Cell, g ground) bool {
	return strings.IndexByte(string(g), byte(w.terrain.At(c))) >= 0 && w.on(c) == nil
}

// drawsPerCell limits the random search for a free cell. Even if a map has only one, the chance of
// missing it is e^-40.
const drawsPerCell = 40

// placeAtRandom moves e to a random free cell of the given ground, facing north.
func (w *World) placeAtRandom(e *entity, g ground) error {
	for range drawsPerCell * len(w.top) {
		row := w.randomBelow(w.terrain.rows)
		c := belkan.Cell{Row: row, Column: w.randomBelow(w.terrain.columns)}
		if w.isFree(c, g) {
			e.Heading = belkan.North
			w.place(e, c)
			return nil
		}
	}
	letters := strings.Join(strings.Split(string(g), ""), " or ")
	return fmt.Errorf("no free %s cell is left for %s: give the map more of them", letters, describe(e.Kind))
}

// assignRank gives e the last place in the order of creation.
func (w *World) assignRank(e *entity) {
	e.rank = w.created
	w.created++
}

func describe(kind belkan.Thing) string {
	return map[belkan.Thing]string{
		belkan.Player: "the player", belkan.King: "a king", belkan.Wolf: "a wolf", belkan.Villager: "a villager",
		belkan.Bone: "a bone", belkan.Bikini: "a bikini", belkan.Shoes: "a pair of shoes",
		belkan.Key: "a key", belkan.Gift: "a gift",
	}[kind]
}
