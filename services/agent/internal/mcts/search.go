package mcts

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
	"github.com/palestra-arena/palestra/services/agent/internal/pace"
)

// timerInterval is how many iterations pass between looks at the timer.
const timerInterval = 16

// search is one thread's tree and dice. Threads share nothing, which keeps them fast
// and their result repeatable.
type search struct {
	settings
	tree
	board board.Board // at the root
	dice  dice
	path  [knights.PlyLimit + 1]*node
}

// run makes the given number of iterations, or fewer if the timer expires.
func (s *search) run(b board.Board, iterations int, timer pace.Timer) {
	s.board = b
	s.reset()
	for i := 1; i <= iterations; i++ {
		s.iterate()
		if i%timerInterval == 0 && timer.Expired() {
			return
		}
	}
}

// iterate descends to a new node, plays the game out, and counts its result.
func (s *search) iterate() {
	n, b := s.at(root), s.board
	path := append(s.path[:0], n)
	for !b.Over() {
		if n = s.descend(n, b); n == nil {
			break
		}
		b, path = b.After(n.move), append(path, n)
		if n.visits == 0 {
			break
		}
	}
	lead := uniformPlayout(b, &s.dice)
	for i := len(path) - 1; i >= 0; i-- {
		lead = -lead // now that of the side that moved into the node
		path[i].visits++
		if lead > 0 {
			path[i].wins++
		}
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
	for r := n.child; r != 0; {
		child := s.at(r)
		if value := uct(child, s.c, lnVisits); value > highest {
			best, highest = child, value
		}
		r = child.sibling
	}
	return best
}

// expand adds the child for one of n's untried moves.
func (s *search) expand(n *node, b board.Board) *node {
	// stride is a prime above any number of moves, so its multiples meet each move once.
	const stride = 131
	var buffer board.Moves
	moves := b.Moves(&buffer)
	if n.tried == 0 {
		n.moves, n.shuffle = uint8(len(moves)), uint8(s.dice.below(len(moves)))
	}
	move := moves[(uint32(n.shuffle)+stride*uint32(n.tried))%uint32(n.moves)]
	n.child = s.add(node{move: move, sibling: n.child})
	n.tried++
	return s.at(n.child)
}
