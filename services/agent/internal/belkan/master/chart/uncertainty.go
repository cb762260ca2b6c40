package chart

import "github.com/palestra-arena/palestra/referee/belkan"

// A cell's uncertainty is the score that it is expected to lose by staying unseen. It is 0 for a seen
// cell, and at least 1 for any other. A cell's interest is the total uncertainty within Sight of it,
// which is what the player gains by going there.
const (
	// MaxUncertainty is the uncertainty of a cell that is not worth a guess.
	MaxUncertainty = 64
	// MaxInterest is the most that a cell can have.
	MaxInterest = MaxUncertainty * (2*Sight + 1) * (2*Sight + 1)
)

// Interests returns the interest of every stored cell, by Index.
func (c *Chart) Interests() []uint16 { return c.interest }

// Interest returns a stored cell's interest.
func (c *Chart) Interest(cell belkan.Cell) int { return int(c.interest[c.Index(cell)]) }

// UncertaintyInView returns the total uncertainty in the cone of a pose.
func (c *Chart) UncertaintyInView(from belkan.Pose) (sum int) {
	for _, cell := range from.Cone() {
		if c.stored.Contains(cell) {
			sum += int(c.uncertainty[c.Index(cell)])
		}
	}
	return sum
}

// Review estimates every unseen cell again, if anything has been seen since the last call. It also
// closes to routes the cells that lie beyond the world's rim.
func (c *Chart) Review() {
	if c.reviewed == len(c.seen) {
		return
	}
	c.reviewed = len(c.seen)
	for i, guess := range c.guesses() {
		// A wrong guess costs three times what a blank does.
		c.uncertainty[i] = uint8(min(max(1, 3*MaxUncertainty*(Certain-guess.Chance)/Certain), MaxUncertainty))
		switch {
		case c.ground[i] == Item:
		case guess == Guess{Terrain: belkan.Precipice, Chance: Certain}:
			c.ground[i] = Blocked
		default:
			c.ground[i] = Unseen
		}
	}
	c.sumInterest()
}

// settle removes the uncertainty of a cell that has been seen.
func (c *Chart) settle(cell belkan.Cell) {
	uncertainty := &c.uncertainty[c.Index(cell)]
	for near := range Around(cell, Sight).within(c.stored).Cells() {
		c.interest[c.Index(near)] -= uint16(*uncertainty)
	}
	*uncertainty = 0
}

// sumInterest slides a window along each row, and then those sums down each column.
func (c *Chart) sumInterest() {
	width, height := c.stored.width(), c.stored.height()
	across := make([]uint16, len(c.uncertainty))
	for row := range height {
		slide(across[row*width:], c.uncertainty[row*width:], width, 1)
	}
	for column := range width {
		slide(c.interest[column:], across[column:], height, width)
	}
}

// slide sums the values within Sight of each of count values that lie a stride apart.
func slide[T uint8 | uint16](sums []uint16, values []T, count, stride int) {
	var sum uint16
	for i := -Sight; i < count; i++ {
		if i+Sight < count {
			sum += uint16(values[(i+Sight)*stride])
		}
		if i > Sight {
			sum -= uint16(values[(i-Sight-1)*stride])
		}
		if i >= 0 {
			sums[i*stride] = sum
		}
	}
}
