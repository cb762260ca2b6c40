package chart

import "github.com/palestra-arena/palestra/referee/belkan"

const (
	// rimProof is how many cells of a thick, straight precipice show the world's rim.
	rimProof = 12
	// usualRim is the width of the precipice around a course map.
	usualRim = 3
)

// Extent returns where land may lie: within the limit, and on this side of any rim.
func (c *Chart) Extent() Box {
	extent, land := c.limit, c.land
	// Each strip is the second line of cells beyond the known land.
	if c.isRim(Box{Top: land.Top - 2, Left: land.Left, Bottom: land.Top - 1, Right: land.Right}) {
		extent.Top = land.Top
	}
	if c.isRim(Box{Top: land.Bottom + 1, Left: land.Left, Bottom: land.Bottom + 2, Right: land.Right}) {
		extent.Bottom = land.Bottom
	}
	if c.isRim(Box{Top: land.Top, Left: land.Left - 2, Bottom: land.Bottom, Right: land.Left - 1}) {
		extent.Left = land.Left
	}
	if c.isRim(Box{Top: land.Top, Left: land.Right + 1, Bottom: land.Bottom, Right: land.Right + 2}) {
		extent.Right = land.Right
	}
	return extent
}

func (c *Chart) isRim(strip Box) bool {
	count := 0
	for cell := range strip.within(c.limit).Cells() {
		if c.At(cell) == belkan.Precipice {
			count++
		}
	}
	return count >= rimProof || count > 0 && count == strip.Area()
}

// Size estimates the number of cells in the world, from the land that is known.
func (c *Chart) Size() int { return c.land.grown(usualRim).within(c.limit).Area() }

// LikelyShift guesses where on a sheet a chart lies that was never anchored: just
// inside a usual rim, if there is room for one.
func (c *Chart) LikelyShift(sheet *belkan.Sheet) Shift {
	rows, columns := sheet.Size()
	corner := belkan.Cell{
		Row:    min(usualRim, (rows-c.land.height())/2),
		Column: min(usualRim, (columns-c.land.width())/2),
	}
	return Between(belkan.Cell{Row: c.land.Top, Column: c.land.Left}, corner)
}
