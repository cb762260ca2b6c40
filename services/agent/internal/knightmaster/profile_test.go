package knightmaster

import (
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
	"github.com/palestra-arena/palestra/services/agent/internal/pace"
)

func TestStylesAreLearnt(t *testing.T) {
	dice := agent.NewRand(6) // each style has its own, since a map's order varies
	for want, pick := range map[int]func(count int) int{
		anyMove:   agent.NewRand(7).IntN,
		samePlace: func(count int) int { return min(7, count-1) },
		earlyMove: func(count int) (place int) {
			for place < count-1 && dice.IntN(10) > 0 {
				place++
			}
			return place
		},
	} {
		start, p := knights.Start(), newProfile()
		before := board.Of(&start)
		moves := carelessMoves(before, new(board.Moves))
		for range 200 {
			p.learn(before, before.After(moves[pick(len(moves))]))
		}
		if credit := p.quiet[want] / whole; credit <= 100 {
			t.Errorf("style %d has the credit for %d of its 200 moves: %v", want, credit, p.quiet)
		}
	}
}

func TestATasteForRoomIsLearnt(t *testing.T) {
	start, dice, foe, p := knights.Start(), agent.NewRand(8), roomyFoe(), newProfile()
	before := board.Of(&start)
	for range 200 {
		p.learn(before, before.After(foe.imitate(before, dice)))
	}
	if credit := p.quiet[roomyMove] / whole; credit <= 100 {
		t.Errorf("it has the credit for %d of its 200 moves: %v", credit, p.quiet)
	}
}

func TestAMoveThatWasNotSeenTeachesNothing(t *testing.T) {
	start, p := knights.Start(), newProfile()
	b := board.Of(&start)
	p.learn(board.Board{}, b) // the first move
	p.learn(b, b)
	if p != newProfile() {
		t.Errorf("it learnt %+v", p)
	}
}

// Player 2 starts as the prey, and wins only by setting a trap that the foe walks into.
func TestAPredictableFoeIsTrapped(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	const games = 20
	trapped := 0
	for seed := range uint32(games) {
		start, dice, place := knights.Start(), agent.NewRand(seed), 0
		e := newEngine(Tuned(), agent.NewRand(^seed), 1)
		for b := board.Of(&start); b.Left > 100; {
			if b.Victims() == 0 && hunts(b) {
				trapped++
				break
			}
			move, _ := e.think(b, pace.Untimed(t.Context()), 100_000)
			b = b.After(move)
			if dice.IntN(12) == 0 {
				place = dice.IntN(10)
			}
			if moves := carelessMoves(b, new(board.Moves)); b.Victims() == 0 {
				b = b.After(moves[min(place, len(moves)-1)])
			} else {
				b = b.After(moves[0])
			}
		}
	}
	if trapped < games/4 { // a search of every reply, likely or not, traps it in one
		t.Errorf("by ply 100 it had become the hunter in %d of %d games", trapped, games)
	}
}
