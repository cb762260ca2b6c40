package belkan

// Cell is a place on the map. Row 0 is in the north and column 0 in the west.
type Cell struct{ Row, Column int }

// Toward returns the cell that lies n cells from c along a heading.
func (c Cell) Toward(h Heading, n int) Cell {
	unit := units[h&3]
	return Cell{Row: c.Row + n*unit.Row, Column: c.Column + n*unit.Column}
}

// Distance returns the Manhattan distance to another cell.
func (c Cell) Distance(to Cell) int {
	rows, columns := c.Row-to.Row, c.Column-to.Column
	return max(rows, -rows) + max(columns, -columns)
}

// Heading is a point of the compass.
type Heading uint8

// The headings, clockwise.
const (
	North Heading = iota
	East
	South
	West
)

var units = [4]Cell{North: {Row: -1}, East: {Column: 1}, South: {Row: 1}, West: {Column: -1}}

// Left returns the heading after a quarter turn to the left.
func (h Heading) Left() Heading { return (h + 3) & 3 }

// Right returns the heading after a quarter turn to the right.
func (h Heading) Right() Heading { return (h + 1) & 3 }

// String returns N, E, S or W.
func (h Heading) String() string { return "NESW"[h&3 : h&3+1] }

// Pose is a place and a heading.
type Pose struct {
	Cell
	Heading Heading
}

// Ahead returns the cell that p faces.
func (p Pose) Ahead() Cell { return p.Toward(p.Heading, 1) }

// The cone's cells are numbered like this, for a player who faces up the page:
//
//	9 10 11 12 13 14 15
//	   4  5  6  7  8
//	      1  2  3
//	         0
const (
	// ConeSize is the number of cells that the player sees.
	ConeSize = 16
	// ConeAhead is the number of the cell that the player faces.
	ConeAhead = 2
)

// Cone returns the cells that are seen from p, in the order of an Observation.
func (p Pose) Cone() (cells [ConeSize]Cell) {
	i := 0
	for depth := range 4 {
		middle := p.Toward(p.Heading, depth)
		for side := -depth; side <= depth; side++ {
			cells[i] = middle.Toward(p.Heading.Right(), side)
			i++
		}
	}
	return cells
}
