package assignment

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Metric is what is measured in a match. More is better, and 0 is the least.
type Metric string

// The metrics that every game of rivals has, beside its own.
const (
	// Score is the percentage of its rivals that the agent beat, with a draw as half.
	Score Metric = "score"
	// Wins is 100 for a win, and 0 for anything else.
	Wins Metric = "wins"
)

// metricsOf returns the metrics that can earn points in a game, with the default first.
func metricsOf(info game.Info) (metrics []Metric) {
	if info.Mode == game.Versus {
		metrics = []Metric{Score, Wins}
	}
	for _, goal := range info.Goals() {
		metrics = append(metrics, Metric(goal.Name))
	}
	return metrics
}

// isPercentage reports whether a metric of a game goes from 0 to 100.
func (m Metric) isPercentage(info game.Info) bool {
	isOwnPercentage := func(own game.Metric) bool { return own.Name == string(m) && own.Percent }
	return m.isOutcome(info) || slices.ContainsFunc(info.Metrics, isOwnPercentage)
}

// isOutcome reports whether a metric comes from who won, and not from the game's own
// metrics. A team's game may have a "score" of its own.
func (m Metric) isOutcome(info game.Info) bool {
	return info.Mode == game.Versus && (m == Score || m == Wins)
}

// Failure is what a match in which the agent failed counts for.
type Failure string

// What a failed match may count for.
const (
	Partial Failure = "partial" // the metric as it stood then
	Zero    Failure = "zero"
)

// Value returns what one match adds to the case's mean.
func (c Case) Value(own Performance) float64 {
	rule := c.OnCrash
	if own.GetStatus() == referee.StatusTimeout {
		rule = c.OnTimeout
	}
	switch {
	case game.Failed(own.SeatResult) && rule == Zero:
		return 0
	case !c.byOutcome:
		return own.GetMetrics()[string(c.Metric)]
	case c.Metric == Score:
		return 100 * own.Share
	case own.GetOutcome() == referee.OutcomeWin:
		return 100
	}
	return 0
}

// Scale turns a value into points: by its thresholds if it has any, and else along a
// line from no points at Zero to all at Full.
type Scale struct {
	Zero, Full float64
	// Thresholds gives the points for reaching each value.
	Thresholds map[float64]float64
}

// Points returns what a value earns of some points. The value is taken as a report
// shows it, so that a student can work the points out.
func (s Scale) Points(value, most float64) float64 {
	value = Round(value)
	if len(s.Thresholds) == 0 {
		return Round(most * min(1, max(0, (value-s.Zero)/(s.Full-s.Zero))))
	}
	var points float64
	for threshold, earned := range s.Thresholds {
		if value >= threshold {
			points = max(points, earned)
		}
	}
	return Round(points)
}

// String says in words how points are earned.
func (s Scale) String() string {
	if len(s.Thresholds) == 0 {
		return fmt.Sprintf("no points at %g, rising evenly to all at %g", s.Zero, s.Full)
	}
	var steps []string
	for _, threshold := range slices.Sorted(maps.Keys(s.Thresholds)) {
		steps = append(steps, fmt.Sprintf("%g earns %g", threshold, s.Thresholds[threshold]))
	}
	return strings.Join(steps, ", ")
}

// Round returns x to two decimals, as all points and values are kept. Adding 0 turns a
// negative zero into 0.
func Round(x float64) float64 { return math.Round(x*100)/100 + 0 }
