// Package mcts is the classic Monte Carlo tree search agent for the knight game.
//
// Each iteration descends the tree by the UCT formula (uct.go), adds one node, plays random moves to
// the end of the game (playout.go), and adds the result to every node on the path (search.go). The
// agent plays the root's most visited move. With several threads, each grows its own tree, and their
// counts are added up at the root. The optional solver (solver.go) proves results near the end.
package mcts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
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
			{
				Name:    "iterations",
				Summary: "playouts a move, whatever the clock says; repeatable (default: as many as time allows)",
			},
			{Name: "threads", Summary: fmt.Sprintf("trees to grow at once, from 1 to %d (default 1)", pace.MaxThreads)},
			{Name: "captures", Summary: "true to suppose that both sides capture whenever they can (default false)"},
			{Name: "draws", Summary: "true to count a draw as half a win, not as a loss (default false)"},
			{Name: "reuse", Summary: "true to keep the tree from move to move (default false)"},
			{Name: "solver", Summary: "true to prove results near the end of the game (default false)"},
		},
		New: func(start agent.Start) (agent.Agent, error) {
			s, err := readSettings(start.Options)
			if err != nil {
				return nil, err
			}
			return &player{settings: s, pacer: pace.New(start), seeds: start.Rand}, nil
		},
	}
}

type settings struct {
	c                       float64
	iterations              int // 0 to play by the clock
	threads                 int
	playout                 playout
	points                  [win + 1]uint32 // for each result
	captures, reuse, solver bool
}

func readSettings(options agent.Options) (settings, error) {
	s := settings{playout: uniformPlayout, points: [...]uint32{win: 2}}
	var draws bool
	var errs [7]error
	s.c, errs[0] = options.Float("c", math.Phi, 0, 100)
	s.iterations, errs[1] = options.Int("iterations", 0, 1, maxIterations)
	s.threads, errs[2] = options.Int("threads", 1, 1, pace.MaxThreads)
	s.captures, errs[3] = options.Bool("captures", false)
	draws, errs[4] = options.Bool("draws", false)
	s.reuse, errs[5] = options.Bool("reuse", false)
	s.solver, errs[6] = options.Bool("solver", false)
	if s.captures {
		s.playout = capturePlayout
	}
	if draws {
		s.points[draw] = 1
	}
	return s, cmp.Or(errs[:]...)
}

type player struct {
	settings
	pacer    *pace.Pacer
	seeds    *rand.Rand
	searches []*search // one a thread, made on the first move
}

func (p *player) Act(ctx context.Context, obs *agent.Observation) agent.Action {
	iterations, timer := p.iterations, pace.Untimed(ctx)
	if iterations == 0 {
		iterations = maxIterations
		timer = p.pacer.Timer(ctx, obs)
	}
	for len(p.searches) < p.threads {
		p.searches = append(p.searches, &search{
			settings: p.settings, tree: tree{limit: ref(maxNodes / p.threads)}, rng: wyrand(p.seeds.Uint64()),
		})
	}
	b := board.Of(obs.Knights)
	var threads sync.WaitGroup
	for i, s := range p.searches[1:] {
		threads.Go(func() { s.run(b, (iterations+i)/p.threads, timer) })
	}
	p.searches[0].run(b, (iterations+p.threads-1)/p.threads, timer)
	threads.Wait()

	stats := p.tally()
	best := slices.MaxFunc(stats, func(a, b moveStats) int {
		return cmp.Or(
			cmp.Compare(a.proof.rank(), b.proof.rank()),
			cmp.Compare(a.visits, b.visits),
			cmp.Compare(a.points, b.points),
		)
	})
	return agent.Action{Knights: obs.Knights.MoveBetween(best.move.From, best.move.To), Note: note(best, stats)}
}

// moveStats is what all the trees know of one move at the root.
type moveStats struct {
	move           board.Move
	visits, points int64
	proof          result
}

func (p *player) tally() []moveStats {
	var stats []moveStats
	for _, s := range p.searches {
		for child := range s.children(s.at(root)) {
			i := slices.IndexFunc(stats, func(s moveStats) bool { return s.move == child.move })
			if i < 0 {
				i = len(stats)
				stats = append(stats, moveStats{move: child.move})
			}
			stats[i].visits += int64(child.visits)
			stats[i].points += int64(child.points)
			stats[i].proof = cmp.Or(stats[i].proof, child.proof)
		}
	}
	return stats
}

func note(best moveStats, stats []moveStats) string {
	var visits int64
	for _, s := range stats {
		visits += s.visits
	}
	proof := [...]string{loss: ", a proven loss", draw: ", a proven draw", win: ", a proven win"}[best.proof]
	return fmt.Sprintf("%d of %d visits, win rate %d%%%s", best.visits, visits, 50*best.points/best.visits, proof)
}
