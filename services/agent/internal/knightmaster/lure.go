package knightmaster

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
)

// Against the best defence nearly every move draws. Lures choose among them the one
// that does best against a careless foe, who plays as simple programs do. It captures
// whenever it can: half the time the first knight in reading order, and else any. With
// nothing to take it goes to any square where it outnumbers us.

// maxLure is too small for any lure to be worth a knight.
const maxLure = 2 * knight / 5

// setLures gives each candidate its lure, from an expectimax search that goes deeper
// until it is stopped. It takes the most promising first, so that a depth counts even
// if it is not finished.
func (s *search) setLures(b board.Board, list []candidate) {
	due := s.settledLead(b)
	prospects := make([]int, 0, len(list))
	for depth := range b.Left {
		slices.SortStableFunc(list, func(x, y candidate) int { return cmp.Compare(y.lure, x.lure) })
		prospects = prospects[:0]
		for _, c := range list {
			prospect := -infinity
			if after := b.After(c.move); -s.settledLead(after) >= due {
				prospect = s.careless(after, depth)
			}
			if s.stopped {
				lureBy(list, prospects)
				return
			}
			prospects = append(prospects, prospect)
		}
		lureBy(list, prospects)
	}
}

// lureBy sets the lures from the prospects of the first candidates. The others stay
// behind them.
func lureBy(list []candidate, prospects []int) {
	if len(prospects) == 0 {
		return
	}
	best, worst := slices.Max(prospects), slices.Min(prospects)
	for i := range list {
		lure := min(list[i].lure, worst-best)
		if i < len(prospects) {
			lure = prospects[i] - best
		}
		list[i].lure = max(lure, -maxLure)
	}
}

// carelessTargets returns the squares to which a careless side would move.
func carelessTargets(b board.Board) knights.Bitboard {
	if victims := b.Victims(); victims != 0 {
		return victims
	}
	if safe, _ := safeSquares(b); safe != 0 {
		return safe
	}
	return ^b.Own
}

// careless returns our mean prospect over the moves of the careless foe, who is to
// move. Only quiet moves use up depth.
func (s *search) careless(b board.Board, depth int) int {
	quiet := b.Victims() == 0
	if !s.visit() || b.Over() || quiet && depth == 0 {
		return s.weights.promise(board.Board{Own: b.Foe, Foe: b.Own, Left: b.Left}, !hunts(b))
	}
	if quiet {
		depth--
	}
	favourite := firstCapture(b, b.Victims())
	var buffer board.Moves
	moves, sum, shares := b.MovesTo(carelessTargets(b), &buffer), 0, 0
	for _, m := range moves {
		share := 1
		if m == favourite {
			share += len(moves)
		}
		sum, shares = sum+share*s.hopeful(b.After(m), depth), shares+share
	}
	return sum / shares
}

// hopeful returns our prospect when we are to move, by the best of the moves that would
// lose nothing against any foe.
func (s *search) hopeful(b board.Board, depth int) int {
	targets := b.Victims()
	// The last quiet move of a line is worth searching only as an answer to an attack.
	if !s.visit() || b.Over() || targets == 0 && depth <= 1 {
		return s.weights.promise(b, hunts(b))
	}
	if depth > 0 {
		targets = ^b.Own
	}
	var buffer board.Moves
	best, due := -certain, s.settledLead(b)
	for _, m := range b.MovesTo(targets, &buffer) {
		switch after := b.After(m); {
		case s.stopped, -s.settledLead(after) < due:
		case b.Captures(m):
			best = max(best, s.careless(after, depth))
		default:
			best = max(best, s.careless(after, depth-1))
		}
	}
	return best
}
