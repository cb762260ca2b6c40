package master

import (
	"math"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// A Monte Carlo player favours moves after which a random reply is likely to lose a knight, and a
// random move of its own is not. In effect it prefers mobility, which is easy to predict.

// appeal scores a quiet move for such a player. Two points double the chance of a move.
func mobilityScore(b board.Board, theirs board.Cover, m board.Move) int {
	own := b.After(m).Foe
	ours, empty := board.CoverOf(own), ^(own | b.Foe)
	theirPitfalls := theirs.Once & empty &^ theirs.Outnumbers(ours)
	ourPitfalls := ours.Once & empty &^ ours.Outnumbers(theirs)
	reach := m.To.Attacks().Count() - m.From.Attacks().Count()
	attacked := (m.To.Attacks() & b.Foe).Count()
	return 4*theirPitfalls.Count() - 2*ourPitfalls.Count() + reach - 4*attacked
}

// mobilityChances fills in how likely mobilityMove is to pick each of the moves.
func mobilityChances(b board.Board, moves []board.Move, chances *perMove) {
	theirs := board.CoverOf(b.Foe)
	best := math.MinInt
	total := 0
	for place, m := range moves {
		chances[place] = mobilityScore(b, theirs, m)
		best = max(best, chances[place])
	}
	for place := range moves {
		gap := best - chances[place]
		chances[place] = [2]int{256, 181}[gap&1] >> (gap / 2) // 256 / √2^gap
		total += chances[place]
	}
	for place := range moves {
		chances[place] *= probabilityOne / total
	}
}
