package chart

import (
	"iter"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// Box is a rectangle of cells. It includes its top row and left column, but not
// Bottom or Right.
type Box struct{ Top, Left, Bottom, Right int }

// everywhere holds any map, wherever on it a life began.
func everywhere() Box { return Box{}.grown(1 << 14) }

// Around returns the cells within some rows and columns of c.
func Around(c belkan.Cell, radius int) Box {
	return Box{Top: c.Row, Left: c.Column, Bottom: c.Row + 1, Right: c.Column + 1}.grown(radius)
}

// Contains reports whether c is in b.
func (b Box) Contains(c belkan.Cell) bool {
	return c.Row >= b.Top && c.Row < b.Bottom && c.Column >= b.Left && c.Column < b.Right
}

// Area returns the number of cells.
func (b Box) Area() int { return b.height() * b.width() }

// Cells yields the cells in reading order.
func (b Box) Cells() iter.Seq[belkan.Cell] {
	return func(yield func(belkan.Cell) bool) {
		for row := b.Top; row < b.Bottom; row++ {
			for column := b.Left; column < b.Right; column++ {
				if !yield(belkan.Cell{Row: row, Column: column}) {
					return
				}
			}
		}
	}
}

func (b Box) height() int { return max(0, b.Bottom-b.Top) }
func (b Box) width() int  { return max(0, b.Right-b.Left) }

func (b Box) grown(n int) Box {
	return Box{Top: b.Top - n, Left: b.Left - n, Bottom: b.Bottom + n, Right: b.Right + n}
}

func (b Box) union(o Box) Box {
	if b.Area() == 0 {
		return o
	}
	return Box{
		Top:    min(b.Top, o.Top),
		Left:   min(b.Left, o.Left),
		Bottom: max(b.Bottom, o.Bottom),
		Right:  max(b.Right, o.Right),
	}
}

func (b Box) within(o Box) Box {
	return Box{
		Top:    max(b.Top, o.Top),
		Left:   max(b.Left, o.Left),
		Bottom: min(b.Bottom, o.Bottom),
		Right:  min(b.Right, o.Right),
	}
}

// Shift is the difference between two frames of reference.
type Shift belkan.Cell

// Between returns the shift that takes one cell to another.
func Between(from, to belkan.Cell) Shift {
	return Shift{Row: to.Row - from.Row, Column: to.Column - from.Column}
}

// Of returns c, shifted.
func (s Shift) Of(c belkan.Cell) belkan.Cell {
	return belkan.Cell{Row: c.Row + s.Row, Column: c.Column + s.Column}
}
