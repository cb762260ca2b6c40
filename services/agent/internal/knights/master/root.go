package master

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// candidate is a move at the root.
type candidate struct {
	move  board.Move
	score int // against the best defence
	bias  int // 0 or less: how much worse than the best move it does against a careless foe
	depth int // of the search that gave the score
}

func (c candidate) worth() int { return c.score + c.bias }

// candidates returns the legal moves, each with the score of the exchange that follows. So even a
// search with no time at all loses no material.
func (s *search) candidates(b board.Board) []candidate {
	var buffer board.Moves
	moves := b.Moves(&buffer)
	list := make([]candidate, len(moves))
	for i, m := range moves {
		list[i] = candidate{move: m, score: -s.settle(b.After(m)), depth: 1}
	}
	return list
}

// deepen searches the candidates one ply deeper each time, from the given depth, and
// returns the best when the search is stopped or has seen the end of the game.
func (s *search) deepen(b board.Board, list []candidate, depth int) candidate {
	slices.SortStableFunc(list, func(x, y candidate) int { return cmp.Compare(y.worth(), x.worth()) })
	for ; depth <= b.Left && len(list) > 1 && !s.stopped; depth++ {
		s.searchRoot(b, list, depth)
		// A search this deep has seen the wipeout to which the score points.
		if score := list[0].score; max(score, -score) >= won && depth > 2*(b.Own|b.Foe).Count() {
			break
		}
	}
	return list[0]
}

// searchRoot keeps the best candidate so far at the front of the list, so a search
// that is cut short still counts. Each move's window is shifted by its bias.
func (s *search) searchRoot(b board.Board, list []candidate, depth int) {
	for i, c := range list {
		after, alpha := b.After(c.move), list[0].worth()-c.bias
		if i == 0 {
			c.score = -s.negamax(after, depth-1, -infinity, infinity)
		} else {
			c.score = s.scout(after, depth-1, 0, alpha, infinity)
		}
		if s.stopped {
			return
		}
		c.depth = depth
		if i == 0 || c.score > alpha {
			copy(list[1:i+1], list)
			list[0] = c
		}
	}
}
