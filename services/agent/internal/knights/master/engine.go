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

// expectimaxQuarters is how many quarters of a move's effort go to the expectimax search. Playing safely
// needs little depth, and setting traps needs a lot.
const expectimaxQuarters = 3

// engine chooses the moves of one side of one game.
type engine struct {
	weights Weights
	rng     *rand.Rand
	threads int

	searches     []*search // one a thread, made on the first move
	table        table
	hunt         *hunt // made when a chase begins
	foe          opponentModel
	afterOwnMove board.Board // the position after this side's last move
}

func newEngine(weights Weights, rng *rand.Rand, threads int) *engine {
	return &engine{weights: weights, rng: rng, threads: threads, foe: newOpponentModel()}
}

// think learns from the foe's last move, and returns the best move that it finds within
// the limits, with a note on it.
func (e *engine) think(b board.Board, timer pace.Timer, nodes int) (board.Move, string) {
	e.foe.learn(e.afterOwnMove, b)
	move, note := e.choose(b, timer, nodes)
	e.afterOwnMove = b.After(move)
	return move, note
}

func (e *engine) choose(b board.Board, timer pace.Timer, nodes int) (board.Move, string) {
	main := e.prepare()
	list := main.candidates(b)
	e.rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	if now, ok := chaseOf(b); ok {
		if e.hunt == nil {
			e.hunt = new(hunt)
		}
		move, chance := e.hunt.choose(now, b.Left, list)
		return move, fmt.Sprintf("hunting, %.0f%% chance of an early catch", 100*chance)
	}

	stopHelpers := e.startHelpers(b, list)
	main.limit(timer.Part(expectimaxQuarters, 4), nodes/4*expectimaxQuarters)
	main.setBiases(b, list)
	main.limit(timer, nodes)
	best := main.deepen(b, list, 2)
	stopHelpers()
	return best.move, fmt.Sprintf("%s, depth %d, %d nodes", describeScore(best, b.Left), best.depth, e.nodes())
}

// prepare sets up the threads for a move and returns the main one. The table grows to fit the last
// move's search, so its size follows the speed of the machine.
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

// startHelpers starts the other threads on the same moves, each in a different order (lazy SMP).
// They help only through the entries that they leave in the shared table.
func (e *engine) startHelpers(b board.Board, list []candidate) (stopHelpers func()) {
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

// describeScore puts a score in words: in knights, or as the result once that is known.
func describeScore(c candidate, left int) string {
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
