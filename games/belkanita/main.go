// Belkanita is the game's program, for a copy of this folder that runs as an outside game.
// Palestra itself links package match instead.
package main

import (
	"github.com/palestra-arena/palestra/clients/go/game/stdiogame"
	"github.com/palestra-arena/palestra/games/belkanita/match"
)

func main() { stdiogame.Main(match.Definition()) }
