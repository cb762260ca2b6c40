// Package baseline holds the Belkan agent that does not plan. Any other agent should beat it.
package baseline

import (
	"context"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
)

const actionCount = int(belkan.Throw) + 1

// Random defines the agent that picks uniformly among all actions.
func Random() agent.Definition {
	return agent.Definition{
		Name:  "random",
		Games: []string{agent.Belkan},
		New: func(start agent.Start) (agent.Agent, error) {
			return agent.Func(func(context.Context, *agent.Observation) agent.Action {
				return agent.Action{Belkan: belkan.Action(start.Rand.IntN(actionCount))}
			}), nil
		},
	}
}
