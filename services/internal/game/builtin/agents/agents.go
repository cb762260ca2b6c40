// Package agents lists the own agents of the games that package builtin links in. It is apart
// from that package so that a service of agents links no game's true state.
package agents

import (
	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/games/belkanita/player"
)

// Linked returns the agents, each for its own game only.
func Linked() []agent.Definition {
	master := player.Master()
	master.Games = []string{"belkanita"}
	return []agent.Definition{master}
}
