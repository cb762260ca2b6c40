// Package rules holds what every player of Belkanita may know: the map's format,
// the actions with their costs and outcomes, what makes a plan valid, and the
// view and the move. Agents may link it. The true state is in package world.
package rules

// A Cell is a place on the map, from (0, 0) in the north-west.
type Cell struct {
	Row    int `json:"row"`
	Column int `json:"column"`
}

// A Heading is a compass direction from 0 to 7, clockwise from north.
type Heading int

// The headings.
const (
	North Heading = iota
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
)

var neighbours = [8]Cell{{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}

// Turned returns the heading after some eighths of a turn clockwise, which may be negative.
func (h Heading) Turned(eighths int) Heading { return (h + Heading(eighths)) & 7 }

// Diagonal reports whether the heading is between two of the four main ones.
func (h Heading) Diagonal() bool { return h&1 == 1 }

// Toward returns the neighbouring cell in a direction.
func (c Cell) Toward(h Heading) Cell {
	return Cell{c.Row + neighbours[h].Row, c.Column + neighbours[h].Column}
}

// A Pose is where an agent stands and which way it faces.
type Pose struct {
	Cell
	Heading Heading `json:"heading"`
}

// Ahead returns the cell in front of the agent.
func (p Pose) Ahead() Cell { return p.Toward(p.Heading) }

// Faces reports whether each of two agents has the other ahead.
func (p Pose) Faces(other Pose) bool { return p.Ahead() == other.Cell && other.Ahead() == p.Cell }

// ConeSize is the number of cells that an agent sees.
const ConeSize = 16

// Cone returns the cells that an agent sees: its own, then three bands of 3, 5 and 7
// cells, each from left to right. Some may be outside the map.
func (p Pose) Cone() [ConeSize]Cell {
	var cone [ConeSize]Cell
	for distance := range 4 {
		middle := p.Cell
		for range distance {
			middle = middle.Toward(p.Heading)
		}
		// On a diagonal a band bends round the corner of a square.
		eighths := 2
		if p.Heading.Diagonal() {
			eighths = 3
		}
		index := distance*distance + distance
		cone[index] = middle
		left, right := middle, middle
		for offset := 1; offset <= distance; offset++ {
			left = left.Toward(p.Heading.Turned(-eighths))
			right = right.Toward(p.Heading.Turned(eighths))
			cone[index-offset] = left
			cone[index+offset] = right
		}
	}
	return cone
}
