package rating

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Model is the scale on which a test's hypotheses are given.
type Model string

// The models.
const (
	Logistic   Model = "logistic"   // ordinary Elo
	Normalized Model = "normalized" // see Duel.NormalizedElo
)

// maxHypothesis bounds a test's Elo values.
const maxHypothesis = 400

// SPRT is a sequential test of H1, that an agent leads by Elo1, against H0, that it
// leads by only Elo0. It accepts H1 wrongly with chance Alpha, and H0 with chance Beta.
type SPRT struct {
	Model       Model
	Elo0, Elo1  float64
	Alpha, Beta float64
}

// Verdict is what a test has found so far.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	H0        Verdict = "h0"
	H1        Verdict = "h1"
)

// Check returns an error if the test makes no sense. It is written to catch NaN too.
func (t SPRT) Check() error {
	inOrder := -maxHypothesis <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= maxHypothesis
	switch {
	case t.Model != Logistic && t.Model != Normalized:
		return fmt.Errorf("the model must be %s or %s, not %.40q", Logistic, Normalized, t.Model)
	case !inOrder:
		const format = "the Elo bounds must rise, from -%d at least to %[1]d at most, and are %g and %g"
		return fmt.Errorf(format, maxHypothesis, t.Elo0, t.Elo1)
	}
	return checkErrorRates(t.Alpha, t.Beta)
}

func checkErrorRates(alpha, beta float64) error {
	if possible := alpha >= 1e-9 && beta >= 1e-9 && alpha+beta < 1; !possible {
		return fmt.Errorf("alpha and beta must be above 0 and add up to less than 1, and are %g and %g", alpha, beta)
	}
	return nil
}

// Bounds returns the log-likelihood ratios at which H0 and H1 are accepted.
func (t SPRT) Bounds() (lower, upper float64) { return waldBounds(t.Alpha, t.Beta) }

func waldBounds(alpha, beta float64) (lower, upper float64) {
	return math.Log(beta / (1 - alpha)), math.Log((1 - beta) / alpha)
}

// Verdict returns what a duel shows.
func (t SPRT) Verdict(d Duel) Verdict { return verdictOf(t.LLR(d), t.Alpha, t.Beta) }

func verdictOf(llr, alpha, beta float64) Verdict {
	lower, upper := waldBounds(alpha, beta)
	switch {
	case llr <= lower:
		return H0
	case llr >= upper:
		return H1
	}
	return Undecided
}

// LLR returns the log-likelihood ratio of H1 to H0.
func (t SPRT) LLR(d Duel) float64 {
	s := d.sample()
	for i, count := range s.counts {
		s.counts[i] = max(count, 0.001) // so that a fit can move weight to any result
	}
	p0, p1 := t.fit(s, t.Elo0, d.gamesEach()), t.fit(s, t.Elo1, d.gamesEach())
	llr := 0.0
	for i, count := range s.counts {
		llr += count * math.Log(p1[i]/p0[i])
	}
	return llr
}

// fit returns the likeliest chances of each score for an agent that leads by elo.
func (t SPRT) fit(s sample, elo, gamesEach float64) []float64 {
	f := slices.Clone(s.scores)
	if t.Model == Logistic {
		floats.AddConst(-logistic(elo/eloPerLogit), f)
		return s.constrained(f)
	}
	// The constraint depends on the fit's own spread, so refine the two in turn.
	lead := math.Sqrt(gamesEach) * elo / (2 * eloPerLogit)
	chances := slices.Repeat([]float64{1 / float64(len(f))}, len(f))
	for range 10 {
		mean, deviation, _ := sample{s.scores, chances}.moments()
		for i, score := range s.scores {
			off := (score - mean) / deviation
			f[i] = score - 0.5 - lead*deviation/2*(1+off*off)
		}
		if floats.Min(f) >= 0 || floats.Max(f) <= 0 {
			break // no chances meet this constraint
		}
		previous := chances
		chances = s.constrained(f)
		if floats.Distance(chances, previous, math.Inf(1)) < 1e-4 {
			break
		}
	}
	return chances
}

// constrained returns the likeliest chances under which f has a mean of 0. They are
// q/(1+θf) for the frequencies q, and that mean falls as θ grows.
func (s sample) constrained(f []float64) []float64 {
	total, chances := floats.Sum(s.counts), make([]float64, len(f))
	low, high := -1/floats.Max(f), -1/floats.Min(f)
	for range 50 {
		theta := (low + high) / 2
		for i, count := range s.counts {
			chances[i] = count / total / (1 + theta*f[i])
		}
		if floats.Dot(chances, f) > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	return chances
}
