package assignment

import (
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// Metric is what is measured in a match.
type Metric string

// The general metrics, which a game has beside its own.
const (
	// Score is the percentage of its rivals that the agent beat, with a draw as half.
	Score Metric = "score"
	// Wins is 100 for a win, and 0 for anything else.
	Wins Metric = "wins"
	// Passed is 100 for a match that meets its target, and 0 for any other.
	Passed Metric = "passed"
	// Steps is the length of the match. Less is better.
	Steps Metric = "steps"
)

// measure is a metric of one game, with the way to read it from a result.
type measure struct {
	name Metric
	// percent is true if it goes from 0 to 100, and cost is true if less is better.
	percent, cost bool
	of            func(Performance) float64
}

// measuresOf returns all that a case can measure in a game, with the default first. If two
// have one name, the first hides the other.
func measuresOf(info game.Info) []measure {
	var all []measure
	if info.Mode == game.Versus {
		all = []measure{
			{name: Score, percent: true, of: func(own Performance) float64 { return 100 * own.Share }},
			{name: Wins, percent: true, of: func(own Performance) float64 { return percentIf(own.won()) }},
		}
	}
	for _, cost := range []bool{false, true} {
		for _, metric := range info.Metrics {
			if metric.LowerIsBetter == cost {
				read := func(own Performance) float64 { return own.GetMetrics()[metric.Name] }
				all = append(all, measure{name: Metric(metric.Name), percent: metric.Percent, cost: cost, of: read})
			}
		}
	}
	return append(all,
		measure{name: Steps, cost: true, of: func(own Performance) float64 { return float64(own.Steps) }},
		measure{name: Passed, percent: true, of: func(own Performance) float64 { return percentIf(own.Passed()) }})
}

func percentIf(yes bool) float64 {
	if yes {
		return 100
	}
	return 0
}

// findMeasure returns the measure of the metric that a key names.
func (p part) findMeasure(key string, name Metric) (measure, error) {
	var names []Metric
	for _, m := range measuresOf(p.info) {
		if m.name == name {
			return m, nil
		}
		if !slices.Contains(names, m.name) {
			names = append(names, m.name)
		}
	}
	return measure{}, p.Errorf(key, "%s has no metric called %.40q: use one of %v", p.Game, name, names)
}
