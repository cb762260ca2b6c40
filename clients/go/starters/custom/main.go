// An agent that plays a legal move at random.
package main

import (
	"context"
	"fmt"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/stdioagent"
)

type myAgent struct{ start agent.Start }

// Act chooses a move, within obs.TimeLeft. The game shows you obs.Custom.View, which
// json.Unmarshal reads into a struct of your own.
func (a myAgent) Act(_ context.Context, obs *agent.Observation) agent.Action {
	moves := obs.Custom.LegalMoves
	if len(moves) == 0 {
		panic(fmt.Sprintf("no moves are listed: work one out from %s", obs.Custom.View))
	}
	return agent.Action{Move: moves[a.start.Rand.IntN(len(moves))], Note: fmt.Sprintf("one of %d moves", len(moves))}
}

func main() {
	stdioagent.Main(agent.Definition{
		Name:  "MyAgent",
		Games: []string{agent.AnyGame},
		New:   func(start agent.Start) (agent.Agent, error) { return myAgent{start}, nil },
	})
}
