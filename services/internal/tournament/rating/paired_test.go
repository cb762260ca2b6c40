package rating_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
)

var usualPairedTest = rating.PairedSPRT{Effect0: 0, Effect1: 0.25, Alpha: 0.05, Beta: 0.05}

// runToVerdict returns a test's verdict on endless differences, and how many it took.
func runToVerdict(draw func() float64) (verdict rating.Verdict, pairs int) {
	var sample rating.Sample
	for verdict = rating.Undecided; verdict == rating.Undecided; pairs++ {
		sample.Add(draw())
		verdict = usualPairedTest.Verdict(sample)
	}
	return verdict, pairs
}

func TestThePairedTestKeepsItsErrorRates(t *testing.T) {
	const trials = 4000
	// Each noise has a mean of 0 and a deviation of 1.
	for name, noise := range map[string]func(*rand.Rand) float64{
		"normal":      (*rand.Rand).NormFloat64,
		"two values":  func(r *rand.Rand) float64 { return float64(2*r.IntN(2) - 1) },
		"heavy tails": func(r *rand.Rand) float64 { return (r.ExpFloat64() - r.ExpFloat64()) / math.Sqrt2 },
	} {
		for effect, wrong := range map[float64]rating.Verdict{0: rating.H1, 0.25: rating.H0} {
			random := rand.New(rand.NewPCG(1, 2))
			mistakes := 0
			for range trials {
				if got, _ := runToVerdict(func() float64 { return 40 * (effect + noise(random)) }); got == wrong {
					mistakes++
				}
			}
			// Three standard errors above 5% are 6%.
			if rate := float64(mistakes) / trials; rate > 0.06 || rate < 0.02 {
				t.Errorf("with %s noise and an effect of %v, %.3f of the verdicts are wrong", name, effect, rate)
			}
		}
	}
}

func TestThePairedTestEndsWithoutAnySpread(t *testing.T) {
	for difference, want := range map[float64]rating.Verdict{0: rating.H0, -3: rating.H0, 1e-9: rating.H1} {
		if got, pairs := runToVerdict(func() float64 { return difference }); got != want || pairs < 10 || pairs > 100 {
			t.Errorf("a constant difference of %v gives %s after %d pairs, want %s", difference, got, pairs, want)
		}
	}
}

func TestThePairedLLRAgreesWithASearchForTheDeviation(t *testing.T) {
	differences := []float64{3, -1, 4, 1, -5, 9, 2, 6}
	likeliest := func(effect float64) float64 {
		best := math.Inf(-1)
		for deviation := 1.0; deviation < 10; deviation += 0.001 {
			sum := 0.0
			for _, difference := range differences {
				sum += distuv.Normal{Mu: effect * deviation, Sigma: deviation}.LogProb(difference)
			}
			best = max(best, sum)
		}
		return best
	}
	var sample rating.Sample
	for _, difference := range differences {
		sample.Add(difference)
	}
	if got, want := usualPairedTest.LLR(sample), likeliest(0.25)-likeliest(0); math.Abs(got-want) > 1e-5 {
		t.Errorf("got %v, want %v", got, want)
	}
}
