package master

import (
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

func TestStylesAreLearnt(t *testing.T) {
	rng := agent.NewRand(6) // each style has its own, since a map's order varies
	for want, pick := range map[int]func(count int) int{
		anyMove:   agent.NewRand(7).IntN,
		samePlace: func(count int) int { return min(7, count-1) },
		earlyMove: func(count int) (place int) {
			for place < count-1 && rng.IntN(10) > 0 {
				place++
			}
			return place
		},
	} {
		start, p := knights.Start(), newOpponentModel()
		before := board.Of(&start)
		moves := carelessMoves(before, new(board.Moves))
		for range 200 {
			p.learn(before, before.After(moves[pick(len(moves))]))
		}
		if credit := p.quiet[want] / probabilityOne; credit <= 100 {
			t.Errorf("style %d has the credit for %d of its 200 moves: %v", want, credit, p.quiet)
		}
	}
}

func TestATasteForRoomIsLearnt(t *testing.T) {
	start, rng, foe, p := knights.Start(), agent.NewRand(8), mobilityFoe(), newOpponentModel()
	before := board.Of(&start)
	for range 200 {
		p.learn(before, before.After(foe.sampleMove(before, rng)))
	}
	if credit := p.quiet[mobilityMove] / probabilityOne; credit <= 100 {
		t.Errorf("it has the credit for %d of its 200 moves: %v", credit, p.quiet)
	}
}

func TestAMoveThatWasNotSeenTeachesNothing(t *testing.T) {
	start, p := knights.Start(), newOpponentModel()
	b := board.Of(&start)
	p.learn(board.Board{}, b) // the first move
	p.learn(b, b)
	if p != newOpponentModel() {
		t.Errorf("it learnt %+v", p)
	}
}

// traps plays player 2, who starts as the prey and wins only by setting a trap that the foe
// walks into. It reports whether the roles swap before the given ply.
func traps(t *testing.T, seed uint32, nodes, ply int, foe func(board.Board) board.Move) bool {
	t.Helper()
	if testing.Short() {
		t.Skip("plays many games")
	}
	start, e := knights.Start(), newEngine(Tuned(), agent.NewRand(^seed), 1)
	for b := board.Of(&start); b.Left > knights.PlyLimit-ply && !b.Over(); {
		if b.Victims() == 0 && hunts(b) {
			return true
		}
		move, _ := e.think(b, pace.Untimed(t.Context()), nodes)
		b = b.After(move)
		b = b.After(foe(b))
	}
	return false
}

func TestAPredictableFoeIsTrapped(t *testing.T) {
	need.Long(t)
	const games = 20
	trapped := 0
	for seed := range uint32(games) {
		rng, place := agent.NewRand(seed), 0
		foe := func(b board.Board) board.Move {
			if rng.IntN(12) == 0 {
				place = rng.IntN(10)
			}
			moves := carelessMoves(b, new(board.Moves))
			if b.Victims() != 0 {
				return moves[0]
			}
			return moves[min(place, len(moves)-1)]
		}
		if traps(t, seed, 100_000, 100, foe) {
			trapped++
		}
	}
	if trapped < games/4 {
		t.Errorf("by ply 100 it had become the hunter in %d of %d games", trapped, games)
	}
}

func TestAFoeThatTakesRoomIsTrapped(t *testing.T) {
	need.Long(t)
	const games = 20
	trapped := 0
	for seed := range uint32(games) {
		rng, foe := agent.NewRand(seed), mobilityFoe()
		if traps(t, seed, 80_000, 160, func(b board.Board) board.Move { return foe.sampleMove(b, rng) }) {
			trapped++
		}
	}
	if trapped < games*2/3 {
		t.Errorf("by ply 160 it had become the hunter in %d of %d games", trapped, games)
	}
}
