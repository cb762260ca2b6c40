// The game's program, which also plays as its own agents. The rules are in the folder rules.
package main

import (
	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/clients/go/game/stdiogame"
	"github.com/palestra-arena/palestra/services/internal/author/starter/newgame/go/rules"
)

func main() {
	stdiogame.Main(game.Define(rules.Begin, greedyDefinition))
}
