// Package builtin lists the games that come with Palestra. Code that starts a program or a
// service takes the catalogue from here, and passes it to everything else.
package builtin

import (
	"os"
	"sync"

	sdk "github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/games"
	belkanita "github.com/palestra-arena/palestra/games/belkanita/match"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/game/knights"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
)

// Catalog returns the built-in games.
func Catalog() game.Catalog {
	return game.Catalog{knights.Kind{}, belkan.Kind{}, linkedBelkanita()}
}

var linkedBelkanita = sync.OnceValue(func() game.Kind { return link("belkanita", belkanita.Definition()) })

// link returns a game of the folder games, to be played inside this process.
func link(name string, definition sdk.Definition) game.Kind {
	folder, _ := games.Folder(name) // the name is valid
	kind, err := external.Link(folder, func() protocol.Session { return definition.NewSession(os.Stderr).Answer })
	if err != nil {
		panic(err) // all that it reads is embedded
	}
	return kind
}
