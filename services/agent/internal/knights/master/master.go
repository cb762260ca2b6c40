// Package master is the strongest built-in agent for the knight game.
//
// A side that always recaptures, and never enters an exchange that it loses, cannot lose material.
// So good play is a draw, and winning takes a mistake by the opponent. The engine therefore runs two
// searches for each move:
//
//   - An alpha-beta search (root.go, search.go) scores each move against the best defence. It uses
//     iterative deepening, principal variation search and a transposition table. At its leaves it
//     solves who captures last (exchange.go) in place of a quiescence search.
//   - An expectimax search (expectimax.go) scores each move against a careless opponent, and turns
//     that into a small bias. The bias chooses among the moves that alpha-beta finds equal.
//
// The careless opponent (opponent.go) is a model of the course's `basic` controller, and the weights
// (weights.go) were tuned on that model. Results against `basic` therefore show the agent at its
// best. During a game, the model adapts to how the real opponent picks its moves.
//
// With one knight a side, only one side can still corner the other. The comments call that side the
// hunter and the other the prey. The hunter plays this ending by value iteration (hunt.go).
package master

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// maxNodes limits one move's search, on each thread.
const maxNodes = 2_000_000_000

// Definition defines the agent.
func Definition() agent.Definition {
	return agent.Definition{
		Name: "master", Version: "1", Games: []string{agent.Knights},
		Summary: "an alpha-beta engine that gives nothing away and sets traps",
		Options: []agent.Option{
			{
				Name:    "level",
				Summary: fmt.Sprintf("a fixed strength from 1 to %d; repeatable (default: full strength)", len(levels)),
			},
			{
				Name: "nodes",
				Summary: "positions to search a move, whatever the clock says; " +
					"repeatable (default: as many as time allows)",
			},
			{
				Name: "threads",
				Summary: fmt.Sprintf("threads to search with, from 1 to %d, without level or nodes (default 1)",
					pace.MaxThreads),
			},
		},
		New: newPlayer,
	}
}

type player struct {
	level  // if its nodes are 0, the player goes by the clock
	engine *engine
	pacer  *pace.Pacer
}

func newPlayer(start agent.Start) (agent.Agent, error) {
	levelNumber, levelErr := start.Options.Int("level", 0, 1, len(levels))
	nodes, nodesErr := start.Options.Int("nodes", 0, 1, maxNodes)
	threads, threadsErr := start.Options.Int("threads", 1, 1, pace.MaxThreads)
	switch err := cmp.Or(levelErr, nodesErr, threadsErr); {
	case err != nil:
		return nil, err
	case levelNumber > 0 && nodes > 0:
		return nil, errors.New("a level has its own number of nodes: give level or nodes, not both")
	case threads > 1 && (levelNumber > 0 || nodes > 0):
		return nil, errors.New("level and nodes are repeatable only on one thread: leave out threads")
	}
	p := &player{level: level{nodes: nodes}, engine: newEngine(Tuned(), start.Rand, threads), pacer: pace.New(start)}
	if levelNumber > 0 {
		p.level = levels[levelNumber-1]
	}
	return p, nil
}

func (p *player) Act(ctx context.Context, obs *agent.Observation) agent.Action {
	if p.engine.rng.IntN(1000) < p.randomMoves {
		moves := obs.Knights.AppendMoves(nil)
		return agent.Action{Knights: moves[p.engine.rng.IntN(len(moves))], Note: "a slip: played at random"}
	}
	nodes, timer := p.nodes, pace.Untimed(ctx)
	if nodes == 0 {
		nodes = maxNodes
		timer = p.pacer.Timer(ctx, obs)
	}
	move, note := p.engine.think(board.Of(obs.Knights), timer, nodes)
	return agent.Action{Knights: obs.Knights.MoveBetween(move.From, move.To), Note: note}
}
