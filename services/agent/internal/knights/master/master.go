// Package master is the strongest built-in agent for the knight game.
//
// A side that always recaptures and never steps into a lost fight gives nothing away,
// so good play draws. The engine therefore has two halves. An alpha-beta search over
// solved exchanges (search.go, exchange.go) makes sure of the result against the best
// defence. Among the moves that it finds equal, an expectimax search (lure.go, hunt.go)
// picks the one most likely to beat a weaker player, whose habits it learns (profile.go).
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

// maxNodes bounds one move's search, on each thread.
const maxNodes = 2_000_000_000

// Definition defines the agent.
func Definition() agent.Definition {
	return agent.Definition{
		Name: "master", Version: "1", Games: []string{agent.Knights},
		Summary: "an alpha-beta engine that gives nothing away and sets traps",
		Options: []agent.Option{
			{Name: "level", Summary: fmt.Sprintf("a fixed strength from 1 to %d; repeatable (default: full strength)", len(levels))},
			{Name: "nodes", Summary: "positions to search a move, whatever the clock says; repeatable (default: as many as time allows)"},
			{Name: "threads", Summary: fmt.Sprintf("threads to search with, from 1 to %d, without level or nodes (default 1)", pace.MaxThreads)},
		},
		New: newPlayer,
	}
}

type player struct {
	level  // with no nodes, to play by the clock
	engine *engine
	pacer  *pace.Pacer
}

func newPlayer(start agent.Start) (agent.Agent, error) {
	rung, levelErr := start.Options.Int("level", 0, 1, len(levels))
	nodes, nodesErr := start.Options.Int("nodes", 0, 1, maxNodes)
	threads, threadsErr := start.Options.Int("threads", 1, 1, pace.MaxThreads)
	switch err := cmp.Or(levelErr, nodesErr, threadsErr); {
	case err != nil:
		return nil, err
	case rung > 0 && nodes > 0:
		return nil, errors.New("a level has its own number of nodes: give level or nodes, not both")
	case threads > 1 && rung+nodes > 0:
		return nil, errors.New("level and nodes are repeatable only on one thread: leave out threads")
	}
	p := &player{level{nodes: nodes}, newEngine(Tuned(), start.Rand, threads), pace.New(start)}
	if rung > 0 {
		p.level = levels[rung-1]
	}
	return p, nil
}

func (p *player) Act(ctx context.Context, obs *agent.Observation) agent.Action {
	if p.engine.dice.IntN(1000) < p.slips {
		moves := obs.Knights.AppendMoves(nil)
		return agent.Action{Knights: moves[p.engine.dice.IntN(len(moves))], Note: "a slip: played at random"}
	}
	nodes, timer := p.nodes, pace.Untimed(ctx)
	if nodes == 0 {
		nodes, timer = maxNodes, p.pacer.Timer(ctx, obs)
	}
	move, note := p.engine.think(board.Of(obs.Knights), timer, nodes)
	return agent.Action{Knights: obs.Knights.MoveBetween(move.From, move.To), Note: note}
}
