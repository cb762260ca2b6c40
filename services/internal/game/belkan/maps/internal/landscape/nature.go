package landscape

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

const (
	// unit is 1 in the fixed-point arithmetic of noise.
	unit = 1 << 10
	// maxPocket is the size of the biggest patch that is too small to keep.
	maxPocket = 6
)

// noise returns a height from 0 to unit for each cell, with hills that are about
// wavelength cells apart and smaller bumps on them.
func (c *canvas) noise(wavelength int) []int {
	heights := make([]int, len(c.cells))
	for octave, eighths := range []int{5, 2, 1} {
		step := max(2, wavelength>>octave)
		knots := c.width/step + 3
		lattice := make([]int, knots*knots)
		for i := range lattice {
			lattice[i] = c.randomBelow(unit)
		}
		shift := c.pickCell(area{top: 0, left: 0, height: step, width: step})
		for at := range c.whole().all() {
			y, x := at.Row+shift.Row, at.Column+shift.Column
			knot := y/step*knots + x/step
			above := blend(lattice[knot], lattice[knot+1], x%step*unit/step)
			below := blend(lattice[knot+knots], lattice[knot+knots+1], x%step*unit/step)
			heights[c.index(at)] += blend(above, below, y%step*unit/step) * eighths / 8
		}
	}
	return heights
}

// blend goes smoothly from a to b as t goes from 0 to unit.
func blend(a, b, t int) int {
	eased := t * t / unit * (3*unit - 2*t) / unit
	return a + (b-a)*eased/unit
}

// level returns the height below which some percent of the inland lies.
func (c *canvas) level(heights []int, percent int) int {
	var inland []int
	for at := range c.inland.all() {
		inland = append(inland, heights[c.index(at)])
	}
	slices.Sort(inland)
	return inland[len(inland)*percent/100]
}

// cover spreads patches of a terrain over some percent of the inland.
func (c *canvas) cover(t belkan.Terrain, percent, wavelength int) {
	heights := c.noise(min(wavelength, c.inland.width/2))
	level := c.level(heights, percent)
	for at := range c.inland.all() {
		if heights[c.index(at)] < level {
			c.set(at, t)
		}
	}
}

// drawWinding draws a terrain along a contour line, which bends and loops as rivers do.
func (c *canvas) drawWinding(t belkan.Terrain, wavelength int) {
	if wavelength == 0 {
		return
	}
	heights := c.noise(wavelength)
	level := c.level(heights, c.pick(span{35, 65}))
	for at := range c.inland.all() {
		for _, next := range around(at) {
			if (heights[c.index(at)] < level) != (heights[c.index(next)] < level) {
				c.set(at, t)
			}
		}
	}
}

// fillPockets gives specks of earth the terrain around them, which saves a bridge
// to each, and clears specks of forest and water.
func (c *canvas) fillPockets() {
	for _, t := range []belkan.Terrain{belkan.Forest, belkan.Water, belkan.Earth} {
		marked := make([]bool, len(c.cells))
		for at := range c.inland.all() {
			patch := c.flood(at, marked, func(other belkan.Terrain) bool { return other == t })
			if len(patch) > 0 && len(patch) <= maxPocket {
				filling := c.surroundings(patch)
				for _, speck := range patch {
					c.set(speck, filling)
				}
			}
		}
	}
}

// surroundings returns the terrain of the first inland cell that borders a patch.
func (c *canvas) surroundings(patch []belkan.Cell) belkan.Terrain {
	for _, at := range patch {
		for _, next := range around(at) {
			if c.inland.contains(next) && c.at(next) != c.at(at) {
				return c.at(next)
			}
		}
	}
	return c.at(patch[0])
}

// ensureEarth opens clearings until some percent of the inland is earth, on which the
// player and the keys start.
func (c *canvas) ensureEarth(percent int) {
	missing := c.inland.height * c.inland.width * percent / 100
	for at := range c.inland.all() {
		if c.at(at) == belkan.Earth {
			missing--
		}
	}
	for missing > 0 {
		middle := c.pickCell(c.inland)
		for at := range areaOf(middle).grown(3).all() {
			if c.isOpen(at) && at.Distance(middle) <= 4 && c.at(at) != belkan.Earth {
				c.set(at, belkan.Earth)
				missing--
			}
		}
	}
}
