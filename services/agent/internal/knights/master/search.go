package master

import (
	"math/bits"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// timerInterval is the number of nodes between two checks of the timer.
const timerInterval = 512

// search is one thread of the engine.
type search struct {
	exchange
	weights *Weights
	foe     *opponentModel
	table   table
	history history
	prey    bool // whether this side is the prey at the root

	timer     pace.Timer
	nodeLimit int
	nextCheck int // the node count at which to check the timer again
	stopped   bool
}

// limit lets the search continue until the timer expires or the move has used this many nodes.
func (s *search) limit(timer pace.Timer, nodes int) {
	s.timer = timer
	s.nodeLimit = nodes
	s.nextCheck = 0
	s.stopped = false
}

// visit counts a node, and reports whether the search may go on. Once it may not,
// scores mean nothing.
func (s *search) visit() bool {
	s.nodes++
	if s.nodes >= s.nextCheck {
		s.nextCheck = min(s.nodes+timerInterval, s.nodeLimit)
		s.stopped = s.stopped || s.nodes >= s.nodeLimit || s.timer.Expired()
	}
	return !s.stopped
}

// settle scores a leaf, after the capture that wins a knight if there is one.
func (s *search) settle(b board.Board) int {
	if m, gains := s.gain(b); gains {
		return -s.weights.evaluate(b.After(m))
	}
	return s.weights.evaluate(b)
}

// negamax is a fail-soft principal variation search. Where depth reaches the ply
// limit it prunes and reduces nothing by guesswork, so its score is exact. It never
// tries a null move: a level game is won only by leaving the foe no safe move.
func (s *search) negamax(b board.Board, depth, alpha, beta int) int {
	switch {
	case !s.visit():
		return 0
	case b.Over():
		return outcome(b)
	case depth <= 0:
		return s.settle(b)
	}
	depth = min(depth, b.Left)
	key := hash(b)
	known, found := s.table.load(key)
	if found && known.depth >= depth {
		failsHigh := known.bound == atLeast && known.score >= beta
		failsLow := known.bound == atMost && known.score <= alpha
		if known.bound == exact || failsHigh || failsLow {
			return known.score
		}
	}
	best := s.expand(b, known.move, depth, alpha, beta)
	if !s.stopped {
		s.table.store(key, best)
	}
	return best.score
}

// expand searches the moves of a position, beginning with first. It prunes and reduces late quiet
// moves, unless the search reaches the end of the game.
func (s *search) expand(b board.Board, first board.Move, depth, alpha, beta int) entry {
	var moves picker
	moves.fill(b, first, &s.history)
	best := entry{move: first, bound: atMost, depth: depth, score: -infinity}
	mayPrune, searched := depth < b.Left, 0
	for m, ok := moves.pick(); ok && !s.stopped; m, ok = moves.pick() {
		after, reduction := b.After(m), 0
		// Prune only once a move is known that does not lose a knight.
		if mayPrune && !b.Captures(m) && best.score > knight*b.Lead()-knight/2 {
			if searched >= 4+2*depth*depth {
				break
			}
			if _, hangs := s.gain(after); hangs {
				continue
			}
			reduction = (bits.Len(uint(searched)) - 1) * (bits.Len(uint(depth)) - 1) / 2
		}
		var score int
		if searched == 0 {
			score = -s.negamax(after, depth-1, -beta, -alpha)
		} else {
			score = s.scout(after, depth-1, reduction, alpha, beta)
		}
		searched++
		best.score = max(best.score, score)
		if score >= beta {
			s.rewardCutoff(b, m, moves.earlier(), depth)
			return entry{move: m, bound: atLeast, depth: depth, score: score}
		}
		if score > alpha {
			alpha = score
			best.move = m
			best.bound = exact
		}
	}
	return best
}

// scout scores a move that is expected to be no better than alpha, and searches it in
// full only if it proves to be. after is the position that the move leads to.
func (s *search) scout(after board.Board, depth, reduction, alpha, beta int) int {
	score := -s.negamax(after, depth-reduction, -alpha-1, -alpha)
	if score > alpha && reduction > 0 {
		score = -s.negamax(after, depth, -alpha-1, -alpha)
	}
	if score > alpha && score < beta {
		score = -s.negamax(after, depth, -beta, -alpha)
	}
	return score
}

func (s *search) rewardCutoff(b board.Board, m board.Move, earlier []board.Move, depth int) {
	amount := min(16*depth*depth, maxHistory/4)
	s.history.reward(b, m, amount)
	for _, other := range earlier {
		s.history.reward(b, other, -amount)
	}
}
