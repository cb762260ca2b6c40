// Package baseline holds the knight agents that do not search. Any other agent should beat them.
package baseline

import (
	"context"
	"slices"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
)

// Random defines the agent that picks uniformly among its legal moves.
func Random() agent.Definition {
	return agent.Definition{Name: "random", Games: []string{agent.Knights}, New: pickAmong(legalMoves)}
}

// Greedy defines the agent that captures when it can.
func Greedy() agent.Definition {
	return agent.Definition{
		Name:    "greedy",
		Version: "1",
		Summary: "captures when it can, and else moves at random",
		Games:   []string{agent.Knights},
		New:     pickAmong(capturesIfAny),
	}
}

// pickAmong returns the constructor of an agent that plays one of the candidate moves at random.
func pickAmong(candidates func(*knights.Position) []knights.Move) func(agent.Start) (agent.Agent, error) {
	return func(start agent.Start) (agent.Agent, error) {
		return agent.Func(func(_ context.Context, obs *agent.Observation) agent.Action {
			moves := candidates(obs.Knights)
			return agent.Action{Knights: moves[start.Rand.IntN(len(moves))]}
		}), nil
	}
}

func legalMoves(position *knights.Position) []knights.Move { return position.AppendMoves(nil) }

// capturesIfAny returns the captures, or all legal moves if there is no capture.
func capturesIfAny(position *knights.Position) []knights.Move {
	captures := slices.DeleteFunc(legalMoves(position), func(m knights.Move) bool {
		_, to := position.Squares(m)
		return position.At(to) == 0
	})
	if len(captures) > 0 {
		return captures
	}
	return legalMoves(position)
}
