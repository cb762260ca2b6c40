package master

import (
	"math/bits"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
)

// Turning the board over exchanges its colours, and must change no feature.
func TestFeaturesAreTheSameUpsideDown(t *testing.T) {
	over := func(set knights.Bitboard) knights.Bitboard { return knights.Bitboard(bits.ReverseBytes64(uint64(set))) }
	rng := agent.NewRand(1)
	var seen [featureCount]bool
	for range 1000 {
		count := 1 + rng.IntN(16)
		b := board.Of(knightsarena.Scatter(rng, count, count, 100))
		features, mirrored := featuresOf(b), featuresOf(board.Board{Own: over(b.Own), Foe: over(b.Foe)})
		if features != mirrored {
			t.Fatalf("%+v has the signs %v, and upside down %v", b, features, mirrored)
		}
		for feature, count := range features {
			seen[feature] = seen[feature] || count > 0
		}
	}
	for feature, ok := range seen {
		if !ok {
			t.Errorf("no position had feature %d", feature)
		}
	}
}

// This fails when the signs or the lures have changed and ./fit has not been run again.
func TestTheWeightsFitTheFeatures(t *testing.T) {
	need.Long(t)
	w := Tuned()
	var count, sum, squares, errors float64
	for seed := range uint32(12) {
		for _, sample := range CollectSamples(w, 1_000_000+seed) {
			miss := sample.Value - float64(w.Prey.weigh(sample.Features))
			count, sum, squares, errors = count+1, sum+sample.Value, squares+sample.Value*sample.Value, errors+miss*miss
		}
	}
	if explained := 1 - errors/(squares-sum*sum/count); !(explained > 0.7) {
		t.Errorf("they explain %.2f of the variance of %.0f lessons", explained, count)
	}
}
