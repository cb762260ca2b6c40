package cli

import (
	"github.com/alecthomas/kong"

	"github.com/palestra-arena/palestra/services/palestra/internal/belkan"
	"github.com/palestra-arena/palestra/services/palestra/internal/knights"
)

// gameCommands are the commands that belong to one game. A new game needs none.
type gameCommands struct {
	Move knights.Move `cmd:"" help:"Print one knight move, as a controller of the course does."`
	Map  belkan.Map   `cmd:"" help:"List, generate, check and show the maps of Belkan."`
}

// gameVariables returns the ${names} that the games' own flags use.
func gameVariables() kong.Vars { return belkan.HelpVariables() }
