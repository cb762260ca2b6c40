package master

import (
	"math/bits"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
)

// Turning the board over exchanges its colours, and must change no sign.
func TestSignsAreTheSameUpsideDown(t *testing.T) {
	over := func(set knights.Bitboard) knights.Bitboard { return knights.Bitboard(bits.ReverseBytes64(uint64(set))) }
	dice := agent.NewRand(1)
	var seen [signCount]bool
	for range 1000 {
		count := 1 + dice.IntN(16)
		b := board.Of(knightsarena.Scatter(dice, count, count, 100))
		signs, mirrored := signsOf(b), signsOf(board.Board{Own: over(b.Own), Foe: over(b.Foe)})
		if signs != mirrored {
			t.Fatalf("%+v has the signs %v, and upside down %v", b, signs, mirrored)
		}
		for sign, count := range signs {
			seen[sign] = seen[sign] || count > 0
		}
	}
	for sign, ok := range seen {
		if !ok {
			t.Errorf("no position had sign %d", sign)
		}
	}
}

// This fails when the signs or the lures have changed and ./fit has not been run again.
func TestTheWeightsFitTheSigns(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	w := Tuned()
	var count, sum, squares, errors float64
	for seed := range uint32(12) {
		for _, lesson := range Rehearse(w, 1_000_000+seed) {
			miss := lesson.Worth - float64(w.Prey.weigh(lesson.Signs))
			count, sum, squares, errors = count+1, sum+lesson.Worth, squares+lesson.Worth*lesson.Worth, errors+miss*miss
		}
	}
	if explained := 1 - errors/(squares-sum*sum/count); !(explained > 0.7) {
		t.Errorf("they explain %.2f of the variance of %.0f lessons", explained, count)
	}
}
