// Package baseline holds the agents that do not think: the floor that any other
// should beat.
package baseline

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/knights"
)

// Random defines the agent that picks uniformly among its legal actions.
func Random() agent.Definition {
	return define("random", "picks any legal action", []string{agent.Knights, agent.Belkan},
		func(dice *rand.Rand, obs *agent.Observation) agent.Action {
			if obs.Knights != nil {
				return pick(dice, obs.Knights.AppendMoves(nil))
			}
			return agent.Action{Belkan: belkan.Action(dice.IntN(int(belkan.Throw) + 1))}
		})
}

// Greedy defines the agent that captures when it can.
func Greedy() agent.Definition {
	return define("greedy", "captures when it can, and else moves at random", []string{agent.Knights},
		func(dice *rand.Rand, obs *agent.Observation) agent.Action {
			position := obs.Knights
			captures := slices.DeleteFunc(position.AppendMoves(nil), func(m knights.Move) bool {
				_, to := position.Squares(m)
				return position.At(to) == 0
			})
			if len(captures) > 0 {
				return pick(dice, captures)
			}
			return pick(dice, position.AppendMoves(nil))
		})
}

func pick(dice *rand.Rand, moves []knights.Move) agent.Action {
	return agent.Action{Knights: moves[dice.IntN(len(moves))]}
}

func define(name, summary string, games []string, act func(*rand.Rand, *agent.Observation) agent.Action) agent.Definition {
	return agent.Definition{
		Name: name, Version: "1", Summary: summary, Games: games,
		New: func(start agent.Start) (agent.Agent, error) {
			return agent.Func(func(_ context.Context, obs *agent.Observation) agent.Action { return act(start.Rand, obs) }), nil
		},
	}
}
