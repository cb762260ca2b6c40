package knights

import (
	"fmt"

	rules "github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
)

var _ terminal.Painter = Kind{}

// Paint implements terminal.Painter. It draws each knight as its id, whose first digit is
// its player.
func (Kind) Paint(match game.Instance, style terminal.Style) string {
	position := match.(instance).Position()
	squareColors := [2]terminal.Color{254, 250}
	textColors := [3]terminal.Color{244, 19, 124} // an empty square, player 1, player 2
	canvas := terminal.Canvas{Style: style}
	canvas.Plain("     0    1    2    3    4    5    6    7\n")
	for y := range 8 {
		canvas.Plain(fmt.Sprintf("%d  ", y))
		for x := range 8 {
			id := position.At(rules.Square(8*y + x))
			text := "  .  "
			if id != 0 {
				text = fmt.Sprintf(" %d ", id)
			}
			canvas.Colored(textColors[id.Owner()], squareColors[(x+y)%2], text)
		}
		canvas.Plain("\n")
	}
	return canvas.String()
}
