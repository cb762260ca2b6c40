// Package chart is a Belkan agent's map of the world. It holds the terrain that the agent has seen,
// the things that do not move, and a guess with an uncertainty for each unseen cell.
package chart

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// Sight is how far the player sees, in rows or columns, by turning on the spot.
const Sight = 3

// margin is how many unseen cells are stored around the known land, for routes to try.
const margin = 8

// Chart is a map in one frame of reference. It grows with what is seen, so its
// cost does not depend on the size of the world.
type Chart struct {
	// limit holds the whole world. Until the chart is anchored it is everywhere.
	limit Box
	// land holds every cell that is known not to be a precipice.
	land Box
	// stored is the cells of the slices below. Its outermost ring is Blocked, so
	// that a search needs no test for the edge.
	stored      Box
	terrain     []belkan.Terrain
	ground      []Ground
	uncertainty []uint8
	interest    []uint16

	seen      []belkan.Cell // in order of discovery
	gps       []belkan.Cell
	landmarks []Landmark
	obstacles int
	reviewed  int // len(seen) at the last review
}

// New returns an empty chart whose place in the world is not known.
func New() *Chart { return &Chart{limit: everywhere()} }

// NewAnchored returns an empty chart in the frame of a sheet.
func NewAnchored(sheet *belkan.Sheet) *Chart {
	rows, columns := sheet.Size()
	return &Chart{limit: Box{Bottom: rows, Right: columns}}
}

// Anchored reports whether the chart's cells are the world's own.
func (c *Chart) Anchored() bool { return c.limit != everywhere() }

// Clone returns a copy that shares nothing with c.
func (c *Chart) Clone() *Chart {
	clone := &Chart{limit: c.limit}
	clone.Absorb(c, Shift{})
	return clone
}

// At returns a cell's terrain, which may be Unknown.
func (c *Chart) At(cell belkan.Cell) belkan.Terrain {
	switch {
	case !c.limit.Contains(cell):
		return belkan.Precipice
	case !c.stored.Contains(cell):
		return belkan.Unknown
	default:
		return c.terrain[c.Index(cell)]
	}
}

// Seen returns the cells whose terrain is known, in order of discovery.
func (c *Chart) Seen() []belkan.Cell { return c.seen }

// GPSPoints returns the GPS points that have been seen.
func (c *Chart) GPSPoints() []belkan.Cell { return c.gps }

// Obstacles counts the discoveries that may have made a route longer.
func (c *Chart) Obstacles() int { return c.obstacles }

// See records a cone that was seen from a pose.
func (c *Chart) See(from belkan.Pose, seen *belkan.Observation) {
	for i, cell := range from.Cone() {
		c.record(cell, seen.Terrain[i], seen.Surface[i])
	}
}

// Contradicts reports whether a cone cannot have been seen from a pose.
func (c *Chart) Contradicts(from belkan.Pose, seen *belkan.Observation) bool {
	for i, cell := range from.Cone() {
		if t := c.At(cell); t != belkan.Unknown && t != seen.Terrain[i] {
			return true
		}
	}
	return false
}

// Absorb records all that is on another chart, shifted into this one's frame.
func (c *Chart) Absorb(other *Chart, shift Shift) {
	for _, cell := range other.seen {
		c.record(shift.Of(cell), other.At(cell), other.ThingAt(cell))
	}
	c.Review()
}

func (c *Chart) record(cell belkan.Cell, t belkan.Terrain, thing belkan.Thing) {
	if !c.limit.Contains(cell) {
		return
	}
	if c.At(cell) == belkan.Unknown {
		c.discover(cell, t)
	}
	c.Place(cell, thing)
}

func (c *Chart) discover(cell belkan.Cell, t belkan.Terrain) {
	if t == belkan.Precipice {
		c.store(Around(cell, 0))
	} else {
		c.addLand(cell)
	}
	i := c.Index(cell)
	c.terrain[i] = t
	c.seen = append(c.seen, cell)
	if t == belkan.GPS {
		c.gps = append(c.gps, cell)
	}
	c.settle(cell)
	if c.ground[i] != Item {
		c.ground[i] = groundOf(t)
	}
	if c.ground[i] != Dry {
		c.obstacles++
	}
}

func (c *Chart) addLand(cell belkan.Cell) {
	c.land = c.land.union(Around(cell, 0))
	c.store(Around(cell, Sight+1))
}

// store makes room for the cells of a box.
func (c *Chart) store(box Box) {
	box = box.within(c.limit)
	if inner := c.stored.grown(-1); box.within(inner) == box {
		return
	}
	old := *c
	c.stored = c.stored.union(box.grown(margin - Sight).within(c.limit.grown(1)))
	area := c.stored.Area()
	c.terrain = slices.Repeat([]belkan.Terrain{belkan.Unknown}, area)
	c.ground = make([]Ground, area)
	c.uncertainty = make([]uint8, area)
	c.interest = make([]uint16, area)
	for cell := range c.stored.grown(-1).Cells() {
		if i := c.Index(cell); old.stored.grown(-1).Contains(cell) {
			j := old.Index(cell)
			c.terrain[i] = old.terrain[j]
			c.ground[i] = old.ground[j]
			c.uncertainty[i] = old.uncertainty[j]
		} else {
			c.ground[i] = Unseen
			c.uncertainty[i] = MaxUncertainty
		}
	}
	c.sumInterest()
}

// Index returns a stored cell's place in Grounds and Interests. It holds until
// something new is recorded.
func (c *Chart) Index(cell belkan.Cell) int {
	return (cell.Row-c.stored.Top)*c.stored.width() + cell.Column - c.stored.Left
}

// Cell is the inverse of Index.
func (c *Chart) Cell(index int) belkan.Cell {
	width := c.stored.width()
	return belkan.Cell{Row: c.stored.Top + index/width, Column: c.stored.Left + index%width}
}

// Strides returns what a step along each heading adds to an index.
func (c *Chart) Strides() [4]int {
	width := c.stored.width()
	return [4]int{belkan.North: -width, belkan.East: 1, belkan.South: width, belkan.West: -1}
}
