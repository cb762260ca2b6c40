package master

import "github.com/palestra-arena/palestra/games/belkanita/rules"

// sight is how far a cone reaches.
const sight = 3

// An interest says how much it is worth to see each cell. It has a margin of zeros
// round the map, so that adding up a cone needs no checks.
type interest struct {
	width   int
	worth   []float64
	highest float64
	cones   [8][rules.ConeSize]int // by heading, the offsets of a cone's cells
}

func newInterest(size int) *interest {
	in := &interest{width: size + 2*sight}
	in.worth = make([]float64, in.width*in.width)
	for heading := range in.cones {
		for i, cell := range (rules.Pose{Heading: rules.Heading(heading)}).Cone() {
			in.cones[heading][i] = cell.Row*in.width + cell.Column
		}
	}
	return in
}

func (in *interest) index(c rules.Cell) int { return (c.Row+sight)*in.width + c.Column + sight }

// fill sets the worth of each Unknown cell of a map. The others are worth nothing.
func (in *interest) fill(known *rules.Map, worth func(rules.Cell) float64) {
	clear(in.worth)
	in.highest = 0
	for _, cell := range known.Find(rules.Unknown) {
		value := worth(cell)
		in.worth[in.index(cell)] = value
		in.highest = max(in.highest, value)
	}
}

// gain returns the worth of what an agent would see from a pose inside the map.
func (in *interest) gain(p rules.Pose) float64 {
	here := in.index(p.Cell)
	sum := 0.0
	for _, offset := range &in.cones[p.Heading] {
		sum += in.worth[here+offset]
	}
	return sum
}

// distance counts the king's moves between two cells.
func distance(a, b rules.Cell) int {
	return max(a.Row-b.Row, b.Row-a.Row, a.Column-b.Column, b.Column-a.Column)
}
