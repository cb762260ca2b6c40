// Package mcts is the classic Monte Carlo tree search agent for the knight game.
package mcts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
	"github.com/palestra-arena/palestra/services/agent/internal/pace"
)

// maxIterations bounds one move's search, so that no count of visits overflows.
const maxIterations = 1_000_000_000

// Definition defines the agent.
func Definition() agent.Definition {
	return agent.Definition{
		Name: "mcts", Version: "1", Games: []string{agent.Knights},
		Summary: "Monte Carlo tree search with random playouts",
		Options: []agent.Option{
			{Name: "c", Summary: "the weight of exploration in UCT, from 0 to 100 (default 1.618)"},
			{Name: "iterations", Summary: "playouts a move, whatever the clock says; repeatable (default: as many as time allows)"},
			{Name: "threads", Summary: fmt.Sprintf("trees to grow at once, from 1 to %d (default 1)", pace.MaxThreads)},
		},
		New: func(start agent.Start) (agent.Agent, error) {
			s, err := readSettings(start.Options)
			if err != nil {
				return nil, err
			}
			return &player{settings: s, start: start}, nil
		},
	}
}

type settings struct {
	c          float64
	iterations int // 0 to play by the clock
	threads    int
}

func readSettings(options agent.Options) (s settings, err error) {
	var errs [3]error
	s.c, errs[0] = options.Float("c", math.Phi, 0, 100)
	s.iterations, errs[1] = options.Int("iterations", 0, 1, maxIterations)
	s.threads, errs[2] = options.Int("threads", 1, 1, pace.MaxThreads)
	return s, cmp.Or(errs[:]...)
}

type player struct {
	settings
	start    agent.Start
	searches []*search // one a thread, made on the first move
}

func (p *player) Act(ctx context.Context, obs *agent.Observation) agent.Action {
	iterations, timer := p.iterations, pace.Untimed(ctx)
	if iterations == 0 {
		iterations, timer = maxIterations, pace.Timed(ctx, p.start, obs)
	}
	for len(p.searches) < p.threads {
		p.searches = append(p.searches, &search{
			settings: p.settings, tree: tree{limit: ref(maxNodes / p.threads)}, dice: dice(p.start.Rand.Uint64()),
		})
	}
	b := board.Of(obs.Knights)
	var threads sync.WaitGroup
	for i, s := range p.searches[1:] {
		threads.Go(func() { s.run(b, (iterations+i)/p.threads, timer) })
	}
	p.searches[0].run(b, (iterations+p.threads-1)/p.threads, timer)
	threads.Wait()

	best, visits := p.mostVisited()
	return agent.Action{
		Knights: obs.Knights.MoveBetween(best.move.From, best.move.To),
		Note:    fmt.Sprintf("%d of %d visits, win rate %.0f%%", best.visits, visits, 100*float64(best.wins)/float64(best.visits)),
	}
}

// mostVisited adds up the root's children over all trees. It returns the one with the
// most visits, or of those the most wins, and the visits of all.
func (p *player) mostVisited() (best node, visits uint32) {
	var sums []node
	for _, s := range p.searches {
		for r := s.at(root).child; r != 0; r = s.at(r).sibling {
			child := s.at(r)
			i := slices.IndexFunc(sums, func(sum node) bool { return sum.move == child.move })
			if i < 0 {
				i, sums = len(sums), append(sums, node{move: child.move})
			}
			sums[i].visits += child.visits
			sums[i].wins += child.wins
			visits += child.visits
		}
	}
	return slices.MaxFunc(sums, func(a, b node) int {
		return cmp.Or(cmp.Compare(a.visits, b.visits), cmp.Compare(a.wins, b.wins))
	}), visits
}
