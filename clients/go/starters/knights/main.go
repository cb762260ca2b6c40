// A knight-game agent that looks two plies ahead.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/stdioagent"
	"github.com/palestra-arena/palestra/referee/knights"
)

const (
	depthLimit = 2
	worst      = -1000
)

// evaluate says how good a position is for the player to move.
func evaluate(position knights.Position) int {
	player := position.ToMove()
	return position.Captures(player) - position.Captures(player.Other())
}

// score returns the best result that a move can force within some plies.
func score(position knights.Position, move knights.Move, depth int) int {
	position.Apply(move) // on a copy, since a Position is passed by value
	if depth == 1 || position.Over() {
		return -evaluate(position)
	}
	bestReply := worst
	for _, reply := range position.AppendMoves(nil) {
		bestReply = max(bestReply, score(position, reply, depth-1))
	}
	return -bestReply
}

type myAgent struct{ rng *rand.Rand }

// Act chooses a move, within obs.TimeLeft.
func (a *myAgent) Act(_ context.Context, obs *agent.Observation) agent.Action {
	moves := obs.Knights.AppendMoves(nil)
	choice, best := moves[0], worst
	for _, i := range a.rng.Perm(len(moves)) { // so that ties fall at random
		if s := score(*obs.Knights, moves[i], depthLimit); s > best {
			choice, best = moves[i], s
		}
	}
	return agent.Action{Knights: choice, Note: fmt.Sprint("score ", best)}
}

func main() {
	stdioagent.Main(agent.Definition{
		Name:  "MyAgent",
		Games: []string{agent.Knights},
		New:   func(start agent.Start) (agent.Agent, error) { return &myAgent{rng: start.Rand}, nil },
	})
}
