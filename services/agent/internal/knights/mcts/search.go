package mcts

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// timerInterval is the number of iterations between two checks of the timer.
const timerInterval = 16

// search is one thread's tree and random generator. Threads share nothing, which keeps them fast
// and their result repeatable.
type search struct {
	settings
	tree
	board board.Board // at the root
	rng   wyrand
	path  [knights.PlyLimit + 1]*node
}

// run makes the given number of iterations, or fewer if the timer expires or the
// solver settles the game.
func (s *search) run(b board.Board, iterations int, timer pace.Timer) {
	s.moveRoot(b)
	for i := 1; i <= iterations && s.at(root).proof == unknown; i++ {
		s.iterate()
		if i%timerInterval == 0 && timer.Expired() {
			return
		}
	}
}

// moveRoot starts the tree at b: afresh, or with what the last search learnt below it.
func (s *search) moveRoot(b board.Board) {
	last := s.board
	s.board = b
	if s.reuse && s.size > 0 {
		for ours := range s.children(s.at(root)) {
			for theirs := range s.children(ours) {
				if last.After(ours.move).After(theirs.move) == b && theirs.visits <= maxIterations {
					s.keep(theirs)
					return
				}
			}
		}
	}
	s.reset()
}

// iterate descends to a new node, plays the game out, and counts its result.
func (s *search) iterate() {
	n, b := s.at(root), s.board
	path := append(s.path[:0], n)
	for !b.Over() && n.proof == unknown {
		next := s.descend(n, b)
		if next == nil {
			break
		}
		n = next
		b = b.After(next.move)
		path = append(path, next)
		if n.visits == 0 {
			break
		}
	}
	outcome := n.proof
	if outcome == unknown {
		outcome = resultOf(-s.playout(b, &s.rng))
		if s.solver && b.Over() {
			s.prove(path, outcome)
		}
	}
	for _, n := range slices.Backward(path) {
		n.visits++
		n.points += s.points[outcome]
		outcome = outcome.reversed()
	}
}

// descend returns a new child of n if it has an untried move, and else its child of
// highest UCT value. It returns nil if the tree has no room for the new child.
func (s *search) descend(n *node, b board.Board) *node {
	if n.tried == 0 || n.tried < n.moves {
		if s.full() {
			return nil
		}
		return s.expand(n, b)
	}
	var best *node
	highest, lnVisits := -1.0, ln(n.visits)
	for child := range s.children(n) {
		if value := uct(child, s.c, lnVisits); value > highest && child.proof != loss {
			best, highest = child, value
		}
	}
	return best
}

// expand adds the child for one of n's untried moves. With the captures option a side
// that can capture tries nothing else. Otherwise stepping into a capture would look
// good, as long as most of the replies that were tried overlooked it.
func (s *search) expand(n *node, b board.Board) *node {
	// stride is a prime above any number of moves, so its multiples meet each move once.
	const stride = 131
	var buffer board.Moves
	targets := ^b.Own
	if s.captures && b.Victims() != 0 {
		targets = b.Foe
	}
	moves := b.MovesTo(targets, &buffer)
	if n.tried == 0 {
		n.moves = uint8(len(moves))
		n.shuffle = uint8(s.rng.below(len(moves)))
	}
	move := moves[(uint32(n.shuffle)+stride*uint32(n.tried))%uint32(n.moves)]
	n.child = s.add(node{move: move, sibling: n.child})
	n.tried++
	return s.at(n.child)
}
