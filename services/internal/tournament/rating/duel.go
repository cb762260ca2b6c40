package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Duel counts one agent's results against another, from the worst to the best. It
// has three counts for single games (losses, draws, wins), or five for pairs of
// games with the sides swapped (0, ½, 1, 1½ and 2 points).
type Duel []int

// sample is a duel's scores, from 0 to 1, with how often each was seen.
type sample struct{ scores, counts []float64 }

func (d Duel) sample() sample {
	s := sample{floats.Span(make([]float64, len(d)), 0, 1), make([]float64, len(d))}
	for i, count := range d {
		s.counts[i] = float64(count)
	}
	return s
}

// gamesEach returns how many games one count stands for.
func (d Duel) gamesEach() float64 { return float64(len(d)-1) / 2 }

func (s sample) moments() (mean, deviation, standardError float64) {
	mean, variance := stat.PopMeanVariance(s.scores, s.counts)
	return mean, math.Sqrt(variance), math.Sqrt(variance / floats.Sum(s.counts))
}

// isFlat reports whether the results are all alike, or there are none.
func (s sample) isFlat() bool {
	return floats.Count(func(count float64) bool { return count > 0 }, s.counts) < 2
}

// hasScoreInterval reports whether the mean score has a 95% interval that lies between 0 and 1.
func (s sample) hasScoreInterval() bool {
	mean, _, standardError := s.moments()
	return !s.isFlat() && mean-z95*standardError > 0 && mean+z95*standardError < 1
}

// softened adds half of the best result and half of the worst, which is the usual
// way to give a clean sweep finite odds.
func (s sample) softened() sample {
	s.counts[0] += 0.5
	s.counts[len(s.counts)-1] += 0.5
	return s
}

// Elo returns how much stronger the agent is than its opponent.
func (d Duel) Elo() Estimate {
	s := d.sample()
	if s.hasScoreInterval() {
		mean, _, standardError := s.moments()
		low, high := mean-z95*standardError, mean+z95*standardError
		return Estimate{eloOf(mean), (eloOf(high) - eloOf(low)) / 2}
	}
	// Without one, take the interval on the scale of Elo.
	mean, _, standardError := s.softened().moments()
	return Estimate{eloOf(mean), z95 * standardError * eloPerLogit / (mean * (1 - mean))}
}

// NormalizedElo returns the lead in units of the results' own spread, which does not
// depend on how common draws are.
func (d Duel) NormalizedElo() Estimate {
	s := d.sample()
	if s.isFlat() {
		s = s.softened()
	}
	mean, deviation, standardError := s.moments()
	scale := 2 * eloPerLogit / (math.Sqrt(d.gamesEach()) * deviation)
	return Estimate{scale * (mean - 0.5), scale * z95 * standardError}
}

// Superiority returns the likelihood, from 0 to 1, that the agent is the stronger.
func (d Duel) Superiority() float64 {
	s := d.sample()
	if !s.hasScoreInterval() { // so that it agrees with the interval of Elo
		elo := d.Elo()
		return distuv.UnitNormal.CDF(z95 * elo.Value / elo.Margin)
	}
	mean, _, standardError := s.moments()
	return distuv.UnitNormal.CDF((mean - 0.5) / standardError)
}
