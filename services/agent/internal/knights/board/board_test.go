package board_test

import (
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
)

func TestMovesAgreeWithTheRules(t *testing.T) {
	dice := agent.NewRand(1)
	for range 500 {
		position := knightsarena.Scatter(dice, 1+dice.IntN(16), 1+dice.IntN(16), 1+dice.IntN(200))
		b, legal := board.Of(position), map[knights.Move]bool{}
		for _, m := range position.AppendMoves(nil) {
			legal[m] = true
		}
		for _, m := range b.Moves(new(board.Moves)) {
			named, after := position.MoveBetween(m.From, m.To), *position
			if !legal[named] {
				t.Fatalf("%+v: %v is illegal, or listed twice", b, m)
			}
			delete(legal, named)
			captured := after.Apply(named) != 0
			if b.After(m) != board.Of(&after) || b.After(m).Over() != after.Over() || b.Captures(m) != captured {
				t.Fatalf("%+v: %v leads to %+v, not %+v", b, m, b.After(m), board.Of(&after))
			}
		}
		if len(legal) > 0 {
			t.Fatalf("%+v: it missed %v", b, legal)
		}
	}
}

func TestCoverCountsAttacks(t *testing.T) {
	dice := agent.NewRand(2)
	for range 500 {
		b := board.Of(knightsarena.Scatter(dice, 1+dice.IntN(16), 1+dice.IntN(16), 200))
		reach, ahead := board.Reach(b.Own), board.CoverOf(b.Own).Outnumbers(board.CoverOf(b.Foe))
		for s := range knights.Square(64) {
			own, foe := min(3, (s.Attacks()&b.Own).Count()), min(3, (s.Attacks()&b.Foe).Count())
			if (reach&s.Bit() != 0) != (own > 0) || (ahead&s.Bit() != 0) != (own > foe) {
				t.Fatalf("%+v: wrong about %v, which is attacked %d to %d", b, s, own, foe)
			}
		}
	}
}
