package master

import (
	"math"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// A player that judges moves by random playouts favours those after which a random reply
// is likely to lose a knight, and a random move of its own is not. That comes to a taste
// for room, which is easy to foresee.

// appeal scores a quiet move for such a player. Two points double the chance of a move.
func appeal(b board.Board, theirs board.Cover, m board.Move) int {
	own := b.After(m).Foe
	ours, empty := board.CoverOf(own), ^(own | b.Foe)
	theirPitfalls := theirs.Once & empty &^ theirs.Outnumbers(ours)
	ourPitfalls := ours.Once & empty &^ ours.Outnumbers(theirs)
	reach, attacked := m.To.Attacks().Count()-m.From.Attacks().Count(), (m.To.Attacks() & b.Foe).Count()
	return 4*theirPitfalls.Count() - 2*ourPitfalls.Count() + reach - 4*attacked
}

// roomyChances fills in how likely roomyMove is to pick each of the moves.
func roomyChances(b board.Board, moves []board.Move, chances *perMove) {
	theirs, best, total := board.CoverOf(b.Foe), math.MinInt, 0
	for place, m := range moves {
		chances[place] = appeal(b, theirs, m)
		best = max(best, chances[place])
	}
	for place := range moves {
		gap := best - chances[place]
		chances[place] = [2]int{256, 181}[gap&1] >> (gap / 2) // 256 / √2^gap
		total += chances[place]
	}
	for place := range moves {
		chances[place] *= whole / total
	}
}
