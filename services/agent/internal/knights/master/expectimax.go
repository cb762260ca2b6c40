package master

import (
	"cmp"
	"slices"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// Against the best defence nearly every move draws. The expectimax search finds which of them does
// best against the careless opponent of opponent.go, and gives the other moves a negative bias.

const (
	// maxBias limits the bias, so that it never outweighs the loss of a knight.
	maxBias = 2 * knight / 5
	// pruneRatio prunes a quiet move if another is this many times as likely. So the search goes much
	// deeper against an opponent that it can predict.
	pruneRatio = 10
)

// setBiases gives each candidate its bias, by an expectimax search that deepens until it is stopped.
// It searches the best candidates first, so that an unfinished depth is still useful.
func (s *search) setBiases(b board.Board, list []candidate) {
	safeLead := s.settledLead(b)
	s.prey = b.Lead() == 0 && !hunts(b)
	values := make([]int, 0, len(list))
	for depth := range b.Left/2 + 1 {
		slices.SortStableFunc(list, func(x, y candidate) int { return cmp.Compare(y.bias, x.bias) })
		values = values[:0]
		for _, c := range list {
			value := -infinity
			if after := b.After(c.move); -s.settledLead(after) >= safeLead {
				value = s.chanceNode(after, depth, s.foe.place)
			}
			if s.stopped {
				biasByValues(list, values)
				return
			}
			values = append(values, value)
		}
		biasByValues(list, values)
	}
}

// biasByValues sets the biases from the values of the first candidates. The candidates that have no value
// yet stay behind them.
func biasByValues(list []candidate, values []int) {
	if len(values) == 0 {
		return
	}
	best, worst := slices.Max(values), slices.Min(values)
	for i := range list {
		bias := min(list[i].bias, worst-best)
		if i < len(values) {
			bias = values[i] - best
		}
		list[i].bias = max(bias, -maxBias)
	}
}

// chanceNode is a node at which the foe is to move. It returns the mean value over the foe's likely
// moves. Depth counts the foe's quiet moves, and last is the list index of its latest quiet move.
func (s *search) chanceNode(b board.Board, depth, last int) int {
	quiet := b.Victims() == 0
	ending := quiet && !s.prey && b.Lead() == 0 && b.Own.Count() <= endgameKnights
	// With one knight each, the hunt takes over.
	if !s.visit() || b.Over() || quiet && depth == 0 || ending && b.Own.Count() == 1 {
		return s.heuristic(b.Turned(), !hunts(b))
	}
	if ending {
		return s.endgameNode(b, depth)
	}
	var buffer board.Moves
	var shares perMove
	moves := carelessMoves(b, &buffer)
	most := s.foe.expect(b, moves, last, &shares)
	sum, total := 0, 0
	for place, m := range moves {
		switch share := shares[place]; {
		case !quiet:
			sum += share * s.choiceNode(b.After(m), depth, last, true)
			total += share
		case share*pruneRatio >= most:
			sum += share * s.choiceNode(b.After(m), depth-1, place, false)
			total += share
		}
	}
	return sum / total
}

// choiceNode is a node at which this side is to move, and returns the value of its best move. It answers
// an attack even at depth 0, because that is when a trap pays off.
func (s *search) choiceNode(b board.Board, depth, last int, midFight bool) int {
	if !s.visit() || b.Over() || b.Victims() == 0 && depth == 0 {
		return s.heuristic(b, hunts(b))
	}
	_, value := s.bestChoice(b, depth, last, midFight)
	return value
}

// bestChoice returns the move of highest value among those that lose no material against any foe.
func (s *search) bestChoice(b board.Board, depth, last int, midFight bool) (move board.Move, best int) {
	targets, focus := ^b.Own, b.Own
	if b.Victims() != 0 {
		// A move that neither captures, flees nor attacks only leaves the trade to the foe.
		focus = b.Foe | board.Reach(b.Foe)
		if midFight {
			targets = b.Foe
		}
	}
	var buffer board.Moves
	best, safeLead := -winValue, s.settledLead(b)
	for _, m := range b.MovesTo(targets, &buffer) {
		after := b.After(m)
		if s.stopped || (m.From.Bit()|m.To.Bit())&focus == 0 || -s.settledLead(after) < safeLead {
			continue
		}
		if value := s.chanceNode(after, depth, last); value > best {
			move, best = m, value
		}
	}
	return move, best
}
