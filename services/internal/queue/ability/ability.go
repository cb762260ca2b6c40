// Package ability names what a worker can do, and finds out what this machine can. A server
// gives a match only to a worker that has every ability that the match needs.
//
// Each runtime, such as "python", is an ability too.
package ability

import (
	"log/slog"
	"maps"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// The abilities that are not runtimes.
const (
	// Sandbox is the ability to run submitted code.
	Sandbox = "sandbox"
	// GameProtocol is the ability to play a game that speaks the game protocol, and to play on from
	// a position. Every worker has it, except those of the releases before that protocol.
	GameProtocol = "game-protocol"
	// Lobby is the ability to seat agents that dial in. Only a server's own worker has it.
	Lobby = "lobby"
	// LobbyOnly marks a server's own worker that takes no other match.
	LobbyOnly = "lobby-only"
	// Environments is the ability to give an agent its environment and its options. A worker of an
	// earlier release would leave them out.
	Environments = "environments"
)

// maxEnvironments keeps all of a worker's abilities within the number that a server accepts.
const maxEnvironments = 20

// named returns the ability of a worker that has the environment with a name. It has no colon,
// because NATS makes a folder of it, on Windows too.
func named(environment string) string { return "environment-" + environment }

// ForEnvironment returns the abilities that it takes to give an agent an environment, which may be nil.
func ForEnvironment(e *matchv1.Environment) []string {
	switch {
	case e == nil:
		return nil
	case e.GetName() == "":
		return []string{Environments}
	}
	return []string{Environments, named(e.GetName())}
}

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
	abilities = append(abilities, Environments, Sandbox)
	names := slices.Sorted(maps.Keys(box.Environments()))
	if len(names) > maxEnvironments {
		log.Warn("some environments are not offered", "limit", maxEnvironments, "left out", names[maxEnvironments:])
		names = names[:maxEnvironments]
	}
	for _, name := range names {
		abilities = append(abilities, named(string(name)))
	}
	return abilities
}
