package master

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// lureQuarters is the part of a move's effort that goes to the lures. Safety takes
// little depth, and traps take a lot.
const lureQuarters = 3

// engine chooses the moves of one side of one game.
type engine struct {
	weights Weights
	dice    *rand.Rand
	threads int

	searches []*search // one a thread, made on the first move
	table    table
	hunt     *hunt // made when a chase begins
	foe      profile
	handed   board.Board // to the foe, by our last move
}

func newEngine(weights Weights, dice *rand.Rand, threads int) *engine {
	return &engine{weights: weights, dice: dice, threads: threads, foe: newProfile()}
}

// think learns from the foe's last move, and returns the best move that it finds within
// the limits, with a note on it.
func (e *engine) think(b board.Board, timer pace.Timer, nodes int) (board.Move, string) {
	e.foe.learn(e.handed, b)
	move, note := e.choose(b, timer, nodes)
	e.handed = b.After(move)
	return move, note
}

func (e *engine) choose(b board.Board, timer pace.Timer, nodes int) (board.Move, string) {
	main := e.prepare()
	list := main.candidates(b)
	e.dice.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	if now, ok := chaseOf(b); ok {
		if e.hunt == nil {
			e.hunt = new(hunt)
		}
		move, chance := e.hunt.choose(now, b.Left, list)
		return move, fmt.Sprintf("hunting, %.0f%% chance of an early catch", 100*chance)
	}

	dismiss := e.startHelpers(b, list)
	main.limit(timer.Part(lureQuarters, 4), nodes/4*lureQuarters)
	main.setLures(b, list)
	main.limit(timer, nodes)
	best := main.deepen(b, list, 2)
	dismiss()
	return best.move, fmt.Sprintf("%s, depth %d, %d nodes", verdict(best, b.Left), best.depth, e.nodes())
}

// prepare readies the threads for a move and returns the main one. The table grows to
// suit the last move's search, so its size follows the work that the machine has done.
func (e *engine) prepare() *search {
	e.table = e.table.fit(e.nodes())
	for len(e.searches) < e.threads {
		e.searches = append(e.searches, &search{weights: &e.weights, foe: &e.foe})
	}
	for _, s := range e.searches {
		s.table, s.nodes = e.table, 0
	}
	return e.searches[0]
}

// startHelpers sets the other threads to search the same moves in orders of their own.
// They help only by what they leave in the table.
func (e *engine) startHelpers(b board.Board, list []candidate) (dismiss func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var helpers sync.WaitGroup
	for i, s := range e.searches[1:] {
		cut := (i + 1) * len(list) / e.threads
		own := slices.Concat(list[cut:], list[:cut])
		s.limit(pace.Untimed(ctx), maxNodes)
		helpers.Go(func() { s.deepen(b, own, 2+i%2) })
	}
	return func() {
		cancel()
		helpers.Wait()
	}
}

func (e *engine) nodes() (sum int) {
	for _, s := range e.searches {
		sum += min(s.nodes, maxNodes-sum)
	}
	return sum
}

// verdict puts a score in words: in knights, or as the result once that is known.
func verdict(c candidate, left int) string {
	switch {
	case c.score >= won:
		return "wins"
	case c.score <= -won:
		return "loses"
	case c.depth >= left:
		return "draws"
	default:
		return fmt.Sprintf("evaluation %+.2f", float64(c.score)/knight)
	}
}
