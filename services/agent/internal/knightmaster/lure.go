package knightmaster

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
)

// Against the best defence nearly every move draws. Lures choose among them the one
// that does best against a careless foe, in the style that this one has shown.

const (
	// maxLure is too small for any lure to be worth a knight.
	maxLure = 2 * knight / 5
	// A quiet move is not searched if another is this many times as likely. So the search
	// goes much deeper against a foe that it can predict.
	unlikely = 4
)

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
				prospect = s.careless(after, depth, s.foe.place)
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

// careless returns our mean prospect over the moves of the careless foe, who is to move,
// and whose last quiet move had the given place. Only quiet moves use up depth.
func (s *search) careless(b board.Board, depth, last int) int {
	quiet := b.Victims() == 0
	if !s.visit() || b.Over() || quiet && depth == 0 {
		return s.standing(b)
	}
	var buffer board.Moves
	var shares [knights.MaxMoves]int
	moves, mixture, total, most := carelessMoves(b, &buffer), s.foe.mixtureIn(b), 0, 0
	for place := range moves {
		shares[place] = mixture.share(chances(place, len(moves), last))
		total, most = total+shares[place], max(most, shares[place])
	}
	sum, unsearched := 0, 0
	for place, m := range moves {
		switch share := shares[place]; {
		case !quiet:
			sum += share * s.hopeful(b.After(m), depth, last)
		case share*unlikely < most:
			unsearched += share
		default:
			sum += share * s.hopeful(b.After(m), depth-1, place)
		}
	}
	if unsearched > 0 {
		sum += unsearched * s.standing(b)
	}
	return sum / total
}

// standing returns our promise when the foe is to move.
func (s *search) standing(b board.Board) int {
	return s.weights.promise(board.Board{Own: b.Foe, Foe: b.Own, Left: b.Left}, !hunts(b))
}

// hopeful returns our prospect when we are to move, by the best of the moves that would
// lose nothing against any foe.
func (s *search) hopeful(b board.Board, depth, last int) int {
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
			best = max(best, s.careless(after, depth, last))
		default:
			best = max(best, s.careless(after, depth-1, last))
		}
	}
	return best
}
