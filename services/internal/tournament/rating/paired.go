package rating

import (
	"fmt"
	"math"
)

// maxEffect bounds a paired test's hypotheses.
const maxEffect = 3

// PairedSPRT is a sequential t-test on the differences between two agents' scores. Its hypotheses
// give the mean difference in standard deviations of the differences, so they fit any scale of
// scores. It accepts H1 wrongly with chance Alpha, and H0 with chance Beta.
type PairedSPRT struct {
	Effect0, Effect1 float64
	Alpha, Beta      float64
}

// Check returns an error if the test makes no sense. It is written to catch NaN too.
func (t PairedSPRT) Check() error {
	if inOrder := -maxEffect <= t.Effect0 && t.Effect0 < t.Effect1 && t.Effect1 <= maxEffect; !inOrder {
		const format = "the effects must rise, from -%d at least to %[1]d at most, and are %g and %g"
		return fmt.Errorf(format, maxEffect, t.Effect0, t.Effect1)
	}
	return checkErrorRates(t.Alpha, t.Beta)
}

// Bounds returns the log-likelihood ratios at which H0 and H1 are accepted.
func (t PairedSPRT) Bounds() (lower, upper float64) { return waldBounds(t.Alpha, t.Beta) }

// Verdict returns what a sample of differences shows.
func (t PairedSPRT) Verdict(differences Sample) Verdict {
	return verdictOf(t.LLR(differences), t.Alpha, t.Beta)
}

// LLR returns the log-likelihood ratio of H1 to H0, for normal differences whose deviation is the
// likeliest under each hypothesis. Each difference moves it only so far, however large it is.
func (t PairedSPRT) LLR(differences Sample) float64 {
	n := differences.count
	var ratio float64 // of the mean to the root mean square, from -1 to 1
	if n > 0 && differences.sum != 0 {
		mean := differences.sum / n
		ratio = mean / math.Sqrt(mean*mean+differences.squares/n)
	}
	if math.IsNaN(ratio) { // the differences overflowed
		return 0
	}
	return n * (logLikelihood(t.Effect1, ratio) - logLikelihood(t.Effect0, ratio))
}

// logLikelihood returns the mean log-likelihood of an effect, up to a term that all effects share.
func logLikelihood(effect, ratio float64) float64 {
	// v is the root mean square over the likeliest deviation. It solves 1/v - v + effect·ratio = 0.
	pull := effect * ratio
	v := (pull + math.Sqrt(pull*pull+4)) / 2
	return math.Log(v) - v*v/2 + pull*v - effect*effect/2
}
