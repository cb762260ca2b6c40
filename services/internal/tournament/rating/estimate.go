// Package rating turns results into estimates of strength, with 95% intervals, and
// tests whether one agent is stronger than another. Whatever the results, every
// number that it returns is finite.
package rating

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// z95 is the number of standard errors in half a 95% interval.
	z95 = 1.959963984540054
	// eloPerLogit converts natural log-odds to Elo.
	eloPerLogit = 400 / math.Ln10
)

// Estimate is a value whose 95% interval reaches Margin to each side.
type Estimate struct{ Value, Margin float64 }

// Sample takes values one at a time, and keeps only what their Mean needs. The zero
// value is empty.
type Sample struct {
	count, sum float64
	squares    float64 // of the distances from the mean, kept by Welford's method
}

// Add adds a value.
func (s *Sample) Add(value float64) {
	if s.count > 0 {
		distance := value - s.sum/s.count
		s.squares += distance * distance * s.count / (s.count + 1)
	}
	s.count++
	s.sum += value
}

// Mean returns the mean of the values with Student's interval. Fewer than two values
// have no interval, and give a margin of 0.
func (s *Sample) Mean() Estimate {
	if s.count < 2 {
		return Estimate{Value: s.sum}
	}
	variance := s.squares / (s.count - 1)
	t := distuv.StudentsT{Sigma: 1, Nu: s.count - 1}.Quantile(0.975)
	return Estimate{s.sum / s.count, t * math.Sqrt(variance/s.count)}
}

func logistic(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

func eloOf(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }
