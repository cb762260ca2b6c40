// Package rating turns results into estimates of strength, with 95% intervals, and
// tests whether one agent is stronger than another. Whatever the results, every
// number that it returns is finite.
package rating

import (
	"math"

	"gonum.org/v1/gonum/stat"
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

// Mean returns the mean of some values with Student's interval. Fewer than two
// values have no interval, and give a margin of 0.
func Mean(values []float64) Estimate {
	switch len(values) {
	case 0:
		return Estimate{}
	case 1:
		return Estimate{Value: values[0]}
	}
	n := float64(len(values))
	mean, variance := stat.MeanVariance(values, nil)
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
	return Estimate{mean, t * math.Sqrt(max(0, variance)/n)}
}

func logistic(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

func eloOf(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }
