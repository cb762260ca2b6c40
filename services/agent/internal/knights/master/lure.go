package master

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// Against the best defence nearly every move draws. Lures choose among them the one
// that does best against a careless foe, in the style that this one has shown.

const (
	// maxLure is too small for any lure to be worth a knight.
	maxLure = 2 * knight / 5
	// A quiet move is not searched if another is this many times as likely. So the search
	// goes much deeper against a foe that it can predict.
	unlikely = 10
)

// setLures gives each candidate its lure, from an expectimax search that goes deeper
// until it is stopped. It takes the most promising first, so that a depth counts even
// if it is not finished.
func (s *search) setLures(b board.Board, list []candidate) {
	due := s.settledLead(b)
	s.prey = b.Lead() == 0 && !hunts(b)
	prospects := make([]int, 0, len(list))
	for depth := range b.Left/2 + 1 {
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

// careless returns our mean prospect over the likely moves of the careless foe, who is to
// move, and whose last quiet move had the given place. Depth counts its quiet moves.
func (s *search) careless(b board.Board, depth, last int) int {
	quiet := b.Victims() == 0
	ending := quiet && !s.prey && b.Lead() == 0 && b.Own.Count() <= few
	// With one knight each, the hunt takes over.
	if !s.visit() || b.Over() || quiet && depth == 0 || ending && b.Own.Count() == 1 {
		return s.promise(b.Turned(), !hunts(b))
	}
	if ending {
		return s.wary(b, depth)
	}
	var buffer board.Moves
	var shares perMove
	moves := carelessMoves(b, &buffer)
	most := s.foe.expect(b, moves, last, &shares)
	sum, total := 0, 0
	for place, m := range moves {
		switch share := shares[place]; {
		case !quiet:
			sum, total = sum+share*s.hopeful(b.After(m), depth, last, true), total+share
		case share*unlikely >= most:
			sum, total = sum+share*s.hopeful(b.After(m), depth-1, place, false), total+share
		}
	}
	return sum / total
}

// hopeful returns our prospect when we are to move. An attack is answered even at depth
// 0, since that is when a trap springs.
func (s *search) hopeful(b board.Board, depth, last int, midFight bool) int {
	if !s.visit() || b.Over() || b.Victims() == 0 && depth == 0 {
		return s.promise(b, hunts(b))
	}
	_, prospect := s.bestHope(b, depth, last, midFight)
	return prospect
}

// bestHope returns the most promising of the moves that would lose nothing against any foe.
func (s *search) bestHope(b board.Board, depth, last int, midFight bool) (move board.Move, best int) {
	targets, focus := ^b.Own, b.Own
	if b.Victims() != 0 {
		// A move that neither captures, flees nor attacks only leaves the trade to the foe.
		if focus = b.Foe | board.Reach(b.Foe); midFight {
			targets = b.Foe
		}
	}
	var buffer board.Moves
	best, due := -certain, s.settledLead(b)
	for _, m := range b.MovesTo(targets, &buffer) {
		after := b.After(m)
		if s.stopped || (m.From.Bit()|m.To.Bit())&focus == 0 || -s.settledLead(after) < due {
			continue
		}
		if prospect := s.careless(after, depth, last); prospect > best {
			move, best = m, prospect
		}
	}
	return move, best
}
