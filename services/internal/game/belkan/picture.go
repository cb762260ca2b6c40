package belkan

import (
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/mapview"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
)

var _ terminal.Painter = Kind{}

// Paint implements terminal.Painter. It draws the map beside the agent's sheet.
func (Kind) Paint(match game.Instance, style terminal.Style) string {
	state := match.(instance)
	return mapview.DrawWithSheet(state.World().Map(), state.Sheet(), style)
}
