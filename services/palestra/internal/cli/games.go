package cli

import (
	"github.com/alecthomas/kong"

	"github.com/palestra-arena/palestra/services/palestra/internal/belkan"
	"github.com/palestra-arena/palestra/services/palestra/internal/knights"
)

// gameCommands returns the commands that belong to one game. A new game needs none.
func gameCommands() []command {
	return []command{
		{"move", new(knights.Move), "Print one knight move, as a controller of the course does."},
		{"map", new(belkan.Map), "List, generate, check and show the maps of Belkan."},
	}
}

// gameVariables returns the ${names} that the games' own flags use.
func gameVariables() kong.Vars { return belkan.HelpVariables() }
