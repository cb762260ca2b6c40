package master

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// The ranks of moves. History, which stays within ±maxHistory, orders those of a kind.
const (
	maxHistory  = 1 << 12
	rankHanging = -4 * maxHistory // steps onto a square where the foe has more knights
	rankCapture = 4 * maxHistory
	rankTable   = 8 * maxHistory
)

// history is the history heuristic: it records how often each side's moves have caused a cutoff.
type history [2][64][64]int16

func (h *history) of(b board.Board, m board.Move) *int16 { return &h[b.Left&1][m.From%64][m.To%64] }

// reward adds amount to a move's history, scaled so that the value stays within ±maxHistory.
func (h *history) reward(b board.Board, m board.Move, amount int) {
	value := h.of(b, m)
	*value += int16(amount - int(*value)*max(amount, -amount)/maxHistory)
}

// picker hands out the moves of a position, the most promising first. It sorts as it
// goes, because most positions need only one.
type picker struct {
	moves       board.Moves
	ranks       [knights.MaxMoves]int32
	count, next int
}

func (p *picker) fill(b board.Board, first board.Move, h *history) {
	safe := board.CoverOf(b.Own).Outnumbers(board.CoverOf(b.Foe))
	moves := b.Moves(&p.moves)
	p.count = len(moves)
	p.next = 0
	for i, m := range moves {
		rank := int32(*h.of(b, m))
		switch {
		case m == first:
			rank = rankTable
		case b.Captures(m):
			rank += rankCapture
		case safe&m.To.Bit() == 0:
			rank += rankHanging
		}
		p.ranks[i] = rank
	}
}

func (p *picker) pick() (board.Move, bool) {
	if p.next == p.count {
		return board.Move{}, false
	}
	best := p.next
	for i := best + 1; i < p.count; i++ {
		if p.ranks[i] > p.ranks[best] {
			best = i
		}
	}
	p.moves[p.next], p.moves[best] = p.moves[best], p.moves[p.next]
	p.ranks[best] = p.ranks[p.next]
	p.next++
	return p.moves[p.next-1], true
}

// earlier returns the moves that were picked before the last one.
func (p *picker) earlier() []board.Move { return p.moves[:p.next-1] }
