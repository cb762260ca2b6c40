package chart

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// Ground classifies a cell by what it takes to enter it.
type Ground uint8

// The kinds of ground.
const (
	Blocked Ground = iota
	Dry            // needs no tool
	Unseen
	Item // dry, once the item on it is picked up
	Door
	Forest
	Water
)

// Grounds is a power of two that is more than any Ground.
const Grounds = 8

// NeedsTool reports whether g is entered with a tool in hand.
func (g Ground) NeedsTool() bool { return g >= Door }

// Wet reports whether the hand must keep hold of its tool on g.
func (g Ground) Wet() bool { return g == Forest || g == Water }

func groundOf(t belkan.Terrain) Ground {
	switch t {
	case belkan.Earth, belkan.Stone, belkan.GPS:
		return Dry
	case belkan.Unknown:
		return Unseen
	case belkan.Doorway:
		return Door
	case belkan.Forest:
		return Forest
	case belkan.Water:
		return Water
	default:
		return Blocked
	}
}

// Ground returns a cell's ground.
func (c *Chart) Ground(cell belkan.Cell) Ground {
	if !c.stored.Contains(cell) {
		return Blocked
	}
	return c.ground[c.Index(cell)]
}

// Grounds returns the ground of every stored cell, by Index.
func (c *Chart) Grounds() []Ground { return c.ground }

// Landmark is a king or an item: something that stays where it is.
type Landmark struct {
	belkan.Cell
	Thing belkan.Thing
}

// Landmarks returns the kings and items, in order of discovery.
func (c *Chart) Landmarks() []Landmark { return c.landmarks }

// Where returns the cells that hold one kind of landmark.
func (c *Chart) Where(thing belkan.Thing) []belkan.Cell {
	var cells []belkan.Cell
	for _, l := range c.landmarks {
		if l.Thing == thing {
			cells = append(cells, l.Cell)
		}
	}
	return cells
}

// ThingAt returns the landmark on a cell, or Nothing.
func (c *Chart) ThingAt(cell belkan.Cell) belkan.Thing {
	// Nearly every cell is ruled out by its ground, with no search.
	if g := c.Ground(cell); g == Item || g == Blocked && groundOf(c.At(cell)) == Dry {
		for _, l := range c.landmarks {
			if l.Cell == cell {
				return l.Thing
			}
		}
	}
	return belkan.Nothing
}

// Place records what is on a cell. Anything but a king or an item leaves it empty.
func (c *Chart) Place(cell belkan.Cell, thing belkan.Thing) {
	if thing != belkan.King && !thing.IsItem() {
		thing = belkan.Nothing
	}
	if thing == c.ThingAt(cell) || !c.limit.Contains(cell) {
		return
	}
	c.addLand(cell)
	c.landmarks = slices.DeleteFunc(c.landmarks, func(l Landmark) bool { return l.Cell == cell })
	ground := &c.ground[c.Index(cell)]
	switch thing {
	case belkan.Nothing:
		*ground = groundOf(c.At(cell))
		return
	case belkan.King:
		*ground = Blocked
	default:
		*ground = Item
	}
	c.landmarks = append(c.landmarks, Landmark{Cell: cell, Thing: thing})
}

// Block closes a cell to routes.
func (c *Chart) Block(cell belkan.Cell) { c.ground[c.Index(cell)] = Blocked }

// Unblock undoes Block.
func (c *Chart) Unblock(cell belkan.Cell) {
	if c.ThingAt(cell) == belkan.Nothing {
		c.ground[c.Index(cell)] = groundOf(c.At(cell))
	}
}

// Roomy reports whether an item can be put down on a cell without cutting a way:
// the dry cells around it must form one unbroken arc, and it must adjoin no
// king, item or other ground that can be entered.
func (c *Chart) Roomy(cell belkan.Cell) bool {
	arcs := 0
	for h := range belkan.West + 1 {
		side, next := cell.Toward(h, 1), cell.Toward(h.Right(), 1)
		switch c.Ground(side) {
		case Blocked:
			if c.ThingAt(side) == belkan.King {
				return false
			}
		case Dry:
			if c.Ground(side.Toward(h.Right(), 1)) != Dry || c.Ground(next) != Dry {
				arcs++
			}
		default:
			return false
		}
	}
	return arcs <= 1
}
