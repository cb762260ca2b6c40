package picture

import (
	"fmt"

	"github.com/palestra-arena/palestra/referee/knights"
)

// board draws a position with each knight's id, whose first digit is its player.
func board(p knights.Position, style Style) string {
	squares := [2]color{254, 250}
	inks := [3]color{244, 19, 124} // an empty square, player 1, player 2
	c := canvas{style: style}
	c.plain("     0    1    2    3    4    5    6    7\n")
	for y := range 8 {
		c.plain(fmt.Sprintf("%d  ", y))
		for x := range 8 {
			id, text := p.At(knights.Square(8*y+x)), "  .  "
			if id != 0 {
				text = fmt.Sprintf(" %d ", id)
			}
			c.paint(inks[id.Owner()], squares[(x+y)%2], text)
		}
		c.plain("\n")
	}
	return c.String()
}
