package main

import (
	"context"
	"math/rand/v2"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/services/internal/author/starter/newgame/go/rules"
)

var greedyDefinition = agent.Definition{
	Name:  "greedy",
	Games: []string{agent.AnyGame},
	New:   func(start agent.Start) (agent.Agent, error) { return greedy{random: start.Rand}, nil },
}

// greedy is an opponent that looks two moves ahead with the game's own rules.
type greedy struct{ random *rand.Rand }

// Act chooses at random among the best moves.
func (g greedy) Act(_ context.Context, obs *agent.Observation) agent.Action {
	state, err := game.Restore[*rules.State](obs.Custom.Snapshot)
	if err != nil {
		panic(err)
	}
	moves := state.LegalMoves()
	choice, best := 0, -2
	for _, i := range g.random.Perm(len(moves)) {
		if worth := g.worth(state, moves[i]); worth > best {
			choice, best = moves[i], worth
		}
	}
	return agent.Action{Move: choice}
}

// worth returns 1 for a move that wins, -1 for one that lets the rival win, or else 0.
func (g greedy) worth(state *rules.State, move int) int {
	next := g.after(state, move)
	if next.Winner != 0 {
		return 1
	}
	for _, reply := range next.LegalMoves() {
		if g.after(next, reply).Winner != 0 {
			return -1
		}
	}
	return 0
}

func (g greedy) after(state *rules.State, move int) *rules.State {
	next := state.Copy()
	next.Apply(move, g.random)
	return next
}
