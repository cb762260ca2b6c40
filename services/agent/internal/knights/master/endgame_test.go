package master

import (
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

// forcesTrade reports whether the side to move can make a safe offer within so many moves,
// whatever a foe that keeps to safe moves does.
func forcesTrade(b board.Board, moves int) bool {
	if b.Victims() != 0 {
		return true
	}
	for _, m := range b.Moves(new(board.Moves)) {
		if moves > 0 && leadsToTrade(b.After(m), moves-1) {
			return true
		}
	}
	return false
}

func leadsToTrade(b board.Board, moves int) bool {
	if b.Victims() != 0 {
		return captureSearch(b) == 0
	}
	for _, m := range carelessMoves(b, new(board.Moves)) {
		if !forcesTrade(b.After(m), moves) {
			return false
		}
	}
	return true
}

func TestTheHunterForcesTheLastTradeWhereItCan(t *testing.T) {
	const nodes = 200_000
	rng := agent.NewRand(1)
	for found := 0; found < rounds(20); {
		b := board.Of(knightsarena.Scatter(rng, 2, 2, 100))
		if b.Victims() != 0 || !hunts(b) || forcesTrade(b, 2) || !forcesTrade(b, 3) {
			continue
		}
		found++
		e := testEngine(1)
		e.table = e.table.fit(nodes) // as it would have grown by now
		if move, note := e.think(b, pace.Untimed(t.Context()), nodes); !leadsToTrade(b.After(move), 2) {
			t.Errorf("%+v: %v (%s) lets the foe get away", b, move, note)
		}
	}
}
