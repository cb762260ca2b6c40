package rating_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
)

func near(t *testing.T, what any, got, want, tolerance float64) {
	t.Helper()
	if off := math.Abs(got - want); off > tolerance || math.IsNaN(off) {
		t.Errorf("%v: got %.4f, want %.4f", what, got, want)
	}
}

// The counts in these two tests are those of the tests of fastchess.
func TestLLR(t *testing.T) {
	for _, c := range []struct {
		duel             rating.Duel
		model            rating.Model
		elo0, elo1, want float64
		verdict          rating.Verdict
	}{
		{rating.Duel{36027, 68692, 36433}, rating.Normalized, 0, 2, 0.9233, rating.Undecided},
		{rating.Duel{10650, 20431, 10871}, rating.Normalized, -1.75, 0.25, 2.2975, rating.Undecided},
		{rating.Duel{0, 0, 4250}, rating.Normalized, 0, 10, 120.5483, rating.H1},
		{rating.Duel{21184, 40708, 21404}, rating.Logistic, 0.5, 2.5, -1.5719, rating.Undecided},
		{rating.Duel{57030, 106593, 57433}, rating.Logistic, 0, 2, -2.5930, rating.Undecided},
		{rating.Duel{365, 16618, 36229, 16974, 390}, rating.Normalized, 0, 2, 2.2504, rating.Undecided},
		{rating.Duel{127, 4883, 10712, 5150, 104}, rating.Normalized, -1.75, 0.25, 3.0102, rating.H1},
		{rating.Duel{0, 0, 0, 0, 5550}, rating.Normalized, 0, 5, 111.7976, rating.H1},
		{rating.Duel{223, 9863, 21279, 10037, 246}, rating.Logistic, 0.5, 2.5, -3.0741, rating.H0},
		{rating.Duel{871, 26175, 55983, 26678, 821}, rating.Logistic, 0, 2, -4.9787, rating.H0},
	} {
		test := rating.SPRT{Model: c.model, Elo0: c.elo0, Elo1: c.elo1, Alpha: 0.05, Beta: 0.05}
		near(t, c.duel, test.LLR(c.duel), c.want, 0.0001)
		if got := test.Verdict(c.duel); got != c.verdict {
			t.Errorf("%v: got %s, want %s", c.duel, got, c.verdict)
		}
	}
}

func TestDuelElo(t *testing.T) {
	for _, c := range []struct {
		duel rating.Duel
		want [5]float64 // Elo and margin, normalized Elo and margin, superiority in percent
	}{
		{rating.Duel{89, 123, 76}, [5]float64{-15.69, 30.46, -20.76, 40.13, 15.53}},
		{rating.Duel{96, 111, 136}, [5]float64{40.70, 30.43, 49.77, 36.77, 99.60}},
		{rating.Duel{356, 0, 34}, [5]float64{-407.99, 63.16, -508.44, 34.48, 0}},
		{rating.Duel{34, 54, 63, 64, 75}, [5]float64{55.58, 27.65, 57.94, 28.28, 100}},
		{rating.Duel{332, 433, 498, 333, 334}, [5]float64{-8.64, 10.33, -9.17, 10.96, 5.05}},
		{rating.Duel{7895, 8757, 5685, 568, 9999}, [5]float64{-21.04, 2.95, -19.01, 2.65, 0}},
	} {
		elo, normalized := c.duel.Elo(), c.duel.NormalizedElo()
		for i, got := range []float64{elo.Value, elo.Margin, normalized.Value, normalized.Margin, 100 * c.duel.Superiority()} {
			near(t, c.duel, got, c.want[i], 0.005)
		}
	}
}

func TestSweepCountsAsOneMoreDrawnGame(t *testing.T) {
	// 10½ to ½, whose log-odds have a variance of 1/10.5 + 1/0.5.
	elo, margin := 400*math.Log10(21), 1.96*400/math.Ln10*math.Sqrt(1/10.5+2)
	duel := rating.Duel{0, 0, 10}.Elo()
	near(t, "Elo", duel.Value, elo, 0.01)
	near(t, "margin", duel.Margin, margin, 0.05)

	field := rating.NewField(3)
	for range 10 {
		field.Add(2, 0, 1)
	}
	ratings := field.Ratings()
	near(t, "winner", ratings[2].Value, elo/2, 0.01)
	near(t, "loser", ratings[0].Value, -elo/2, 0.01)
	near(t, "margin", ratings[2].Margin, margin/2, 0.05)
	if ratings[1] != (rating.Estimate{}) {
		t.Errorf("a player with no games has %v", ratings[1])
	}
}

func TestBadTestsAreRefused(t *testing.T) {
	for _, spoil := range []func(*rating.SPRT){
		func(s *rating.SPRT) { s.Model = "bayes" },
		func(s *rating.SPRT) { s.Elo0 = 5 },
		func(s *rating.SPRT) { s.Elo0 = math.NaN() },
		func(s *rating.SPRT) { s.Elo1 = 401 },
		func(s *rating.SPRT) { s.Alpha = 0 },
		func(s *rating.SPRT) { s.Beta = 0.95 },
	} {
		test := rating.SPRT{Model: rating.Logistic, Elo1: 5, Alpha: 0.05, Beta: 0.05}
		if err := test.Check(); err != nil {
			t.Fatal(err)
		}
		spoil(&test)
		if test.Check() == nil {
			t.Errorf("%v was accepted", test)
		}
	}
}

func finite(t *rapid.T, values ...float64) {
	for i, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			t.Fatalf("value %d is %v", i, value)
		}
	}
}

func TestEveryDuelGivesFiniteNumbers(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		for range 10 {
			kinds := rapid.SampledFrom([]int{3, 5}).Draw(t, "kinds")
			duel := rating.Duel(
				rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, 0, 1, 7, 1_000_000}), kinds, kinds).Draw(t, "duel"),
			)
			elo0 := rapid.Float64Range(-400, 399).Draw(t, "elo0")
			test := rating.SPRT{
				Model: rapid.SampledFrom([]rating.Model{rating.Logistic, rating.Normalized}).Draw(t, "model"),
				Elo0:  elo0, Elo1: rapid.Float64Range(elo0+1, 400).Draw(t, "elo1"),
			}
			elo, normalized := duel.Elo(), duel.NormalizedElo()
			finite(
				t,
				elo.Value,
				1/elo.Margin,
				elo.Margin,
				normalized.Value,
				normalized.Margin,
				duel.Superiority(),
				test.LLR(duel),
			)
		}
	})
}

func TestEveryFieldGivesFiniteRatings(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(2, 12).Draw(t, "size")
		field, played := rating.NewField(size), make([]bool, size)
		for range rapid.IntRange(0, 30).Draw(t, "pairings") {
			a := rapid.IntRange(0, size-1).Draw(t, "a")
			b := (a + rapid.IntRange(1, size-1).Draw(t, "b")) % size
			score := rapid.SampledFrom([]float64{0, 0.5, 1, 1}).Draw(t, "score")
			for range rapid.SampledFrom([]int{1, 10_000}).Draw(t, "games") {
				field.Add(a, b, score)
			}
			played[a], played[b] = true, true
		}
		sum := 0.0
		for i, r := range field.Ratings() {
			finite(t, r.Value, r.Margin)
			if sum += r.Value; played[i] != (r.Margin > 0) {
				t.Fatalf("player %d has %v", i, r)
			}
		}
		if math.Abs(sum) > 0.001 {
			t.Fatalf("the ratings add up to %v", sum)
		}
	})
}

func TestRatingsAreTheLikeliest(t *testing.T) {
	field := rating.NewField(3) // odds of 3 to 1 along a chain
	for _, score := range []float64{1, 1, 0.5, 0.5} {
		field.Add(0, 1, score)
		field.Add(1, 2, score)
	}
	for i, r := range field.Ratings() {
		near(t, i, r.Value, float64(1-i)*400*math.Log10(3), 0.001)
	}
}

// simulate plays a double round robin among players of known strength.
func simulate(size int) (field *rating.Field, truth []float64) {
	dice := rand.New(rand.NewPCG(1, 2))
	field = rating.NewField(size)
	for i := range size {
		truth = append(truth, 800*(float64(i)/float64(size-1)-0.5))
	}
	for a := range size {
		for b := range size {
			if a != b {
				field.Add(a, b, math.Floor(dice.Float64()+1/(1+math.Pow(10, (truth[b]-truth[a])/400))))
			}
		}
	}
	return field, truth
}

func TestIntervalsHoldTheTruth95TimesIn100(t *testing.T) {
	field, truth := simulate(200)
	held := 0.0
	for i, r := range field.Ratings() {
		if math.Abs(r.Value-truth[i]) <= r.Margin {
			held++
		}
	}
	near(t, "intervals that hold the truth, of 200", held, 190, 7)
}

func TestMean(t *testing.T) {
	mean := func(values ...float64) rating.Estimate {
		var sample rating.Sample
		for _, value := range values {
			sample.Add(value)
		}
		return sample.Mean()
	}
	got := mean(1, 2, 3, 4, 5)
	near(t, "mean", got.Value, 3, 1e-9)
	near(t, "margin", got.Margin, 2.7764*math.Sqrt(0.5), 0.0001)
	if one, none := mean(7), mean(); one != (rating.Estimate{Value: 7}) || none != (rating.Estimate{}) {
		t.Errorf("got %v for one value and %v for none", one, none)
	}
}

func TestSuperiorityAgreesWithAnIntervalThatHoldsZero(t *testing.T) {
	fewPairs := rating.Duel{0, 0, 2, 0, 3}
	elo := fewPairs.Elo()
	if elo.Margin <= elo.Value || fewPairs.Superiority() >= 0.975 {
		t.Errorf("the lead is %v, and its likelihood %g", elo, fewPairs.Superiority())
	}
}
