// Package ability names what a worker can do, and finds out what this machine can. A server
// gives a match only to a worker that has every ability that the match needs.
//
// Each runtime, such as "python", is an ability too.
package ability

import (
	"log/slog"

	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// The abilities that are not runtimes.
const (
	// Sandbox is the ability to run submitted code.
	Sandbox = "sandbox"
	// Lobby is the ability to seat agents that dial in. Only a server's own worker has it.
	Lobby = "lobby"
	// LobbyOnly marks a server's own worker that takes no other match.
	LobbyOnly = "lobby-only"
)

// Detect returns the abilities of a worker on this machine that uses a sandbox. If the
// sandbox does not work, it logs why and returns none, so that no submitted code comes here.
// It starts each compiler and interpreter once, which may take seconds.
func Detect(box *sandbox.Sandbox, log *slog.Logger) []string {
	if _, err := box.Level(); err != nil {
		log.Warn("submitted code will be left to other workers", "reason", err)
		return nil
	}
	var abilities []string
	for _, runtime := range recipe.Installed() {
		abilities = append(abilities, string(runtime))
	}
	return append(abilities, Sandbox)
}
