package master

import (
	"cmp"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// Scores are for the side to move, in thousandths of a knight.
const (
	knight   = 1000
	won      = 20 * knight // and above: the game is over, and won
	infinity = 32 * knight
)

// evaluate scores a position against the best defence. The side to move must have no capture that
// wins material. Besides material it counts mobility, because a side with no safe move loses a knight.
func (w *Weights) evaluate(b board.Board) int {
	if b.Over() {
		return outcome(b)
	}
	own, foe := safeSquares(b)
	lead := b.Lead()
	return knight*lead + w.Simplify*traded(b)*cmp.Compare(lead, 0) - w.cramp(own) + w.cramp(foe)
}

func (w *Weights) cramp(safe knights.Bitboard) int {
	return int(int32(w.Cramp) / int32(safe.Count()+1))
}

// safeSquares returns the empty squares on which each side outnumbers the other, and
// so would have the last capture.
func safeSquares(b board.Board) (own, foe knights.Bitboard) {
	ours := board.CoverOf(b.Own)
	theirs := board.CoverOf(b.Foe)
	taken := b.Own | b.Foe
	return ours.Outnumbers(theirs) &^ taken, theirs.Outnumbers(ours) &^ taken
}

// traded returns how many pairs of knights have left the board.
func traded(b board.Board) int { return knights.PerSide - (b.Own|b.Foe).Count()/2 }

// outcome scores a game that is over. A wider win is better, and so is a quicker one.
func outcome(b board.Board) int {
	switch lead := b.Lead(); {
	case lead > 0:
		return won + 256*lead + 32*b.Left
	case lead < 0:
		return -won + 256*lead - 32*b.Left
	default:
		return 0
	}
}
