package master

import "github.com/palestra-arena/palestra/services/agent/internal/knights/board"

// The last trades are the hardest for the hunter. With few knights, any opponent that searches sees
// an offered trade and avoids it. So here the expectimax search expects nearly the best reply.

const (
	// endgameKnights is the number of knights a side at which the endgame begins.
	endgameKnights = 3
	// bestReplyEighths is the weight of its best move. The rest goes to the mean of its moves,
	// so that where nothing can be forced the hunter leaves it the most ways to go wrong.
	bestReplyEighths = 7

	// The hunter's bonuses in the endgame:
	chaseBonus    = 1000 // with one knight each
	timeBonus     = 4    // then, for each ply left
	mobilityBonus = -8   // until then, for each of the foe's safe squares
)

// endgameNode replaces chanceNode in a quiet endgame position. Such positions recur in many move orders, so
// it keeps their values in the transposition table, under keys that alpha-beta does not use.
func (s *search) endgameNode(b board.Board, depth int) int {
	key := mix(hash(b) + uint64(depth))
	if known, found := s.table.load(key); found {
		return known.score
	}
	var buffer board.Moves
	moves := carelessMoves(b, &buffer)
	sum := 0
	worst := winValue
	for _, m := range moves {
		value := s.choiceNode(b.After(m), depth-1, 0, false)
		sum += value
		worst = min(worst, value)
	}
	value := (bestReplyEighths*worst + (8-bestReplyEighths)*sum/len(moves)) / 8
	if !s.stopped {
		s.table.store(key, entry{score: value})
	}
	return value
}

// endgameBonus is what the hunter adds to its heuristic value in a level endgame.
func endgameBonus(b board.Board, foeRoom int) int {
	switch count := b.Own.Count(); {
	case count == 1:
		return chaseBonus + timeBonus*b.Left
	case count <= endgameKnights:
		return mobilityBonus * foeRoom
	default:
		return 0
	}
}
