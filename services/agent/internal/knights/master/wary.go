package master

import "github.com/palestra-arena/palestra/services/agent/internal/knights/board"

// The last trades are the hunter's hardest. With so few knights any foe that searches
// sees an offer coming and keeps away, so here the lures expect nearly its best move.

const (
	// few is the number of knights a side from which the foe is wary.
	few = 3
	// waryEighths is the weight of its best move. The rest goes to the mean of its moves,
	// so that where nothing can be forced the hunter leaves it the most ways to go wrong.
	waryEighths = 7

	// What the hunter is promised besides its trades:
	forChase = 1000 // with one knight each
	forTime  = 4    // then, for each ply left
	forRoom  = -8   // until then, for each of the foe's safe squares
)

// wary is careless for a quiet position with few knights. These recur in many orders
// of moves, so it keeps their prospects in the table, under keys of its own.
func (s *search) wary(b board.Board, depth int) int {
	key := mix(hash(b) + uint64(depth))
	if known, found := s.table.load(key); found {
		return known.score
	}
	var buffer board.Moves
	moves, sum, worst := carelessMoves(b, &buffer), 0, certain
	for _, m := range moves {
		prospect := s.hopeful(b.After(m), depth-1, 0, false)
		sum, worst = sum+prospect, min(worst, prospect)
	}
	prospect := (waryEighths*worst + (8-waryEighths)*sum/len(moves)) / 8
	if !s.stopped {
		s.table.store(key, entry{score: prospect})
	}
	return prospect
}

// endingPromise is what the hunter adds to its promise in a level game with few knights.
func endingPromise(b board.Board, foeRoom int) int {
	switch count := b.Own.Count(); {
	case count == 1:
		return forChase + forTime*b.Left
	case count <= few:
		return forRoom * foeRoom
	default:
		return 0
	}
}
