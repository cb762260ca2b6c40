package assignment

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/games"
)

// Metric is what is measured in a match. More is better, and 0 is the least.
type Metric string

// The metrics.
const (
	Score      Metric = "score" // 100 for a win and 50 for a draw
	Wins       Metric = "wins"  // 100 for a win
	Captures   Metric = "captures"
	MapPercent Metric = "map_percent"
	Missions   Metric = "missions"
)

// metricsOf returns a game's metrics, the default first.
func metricsOf(game string) []Metric {
	if game == games.Knights {
		return []Metric{Score, Wins, Captures}
	}
	return []Metric{MapPercent, Missions}
}

func (m Metric) isPercentage() bool { return m == Score || m == Wins || m == MapPercent }

// Failure is what a match in which the agent failed counts for.
type Failure string

// What a failed match may count for.
const (
	Partial Failure = "partial" // the metric as it stood then
	Zero    Failure = "zero"
)

// Value returns what one match adds to the case's mean.
func (c Case) Value(seat *matchv1.SeatResult) float64 {
	rule := c.OnCrash
	if seat.GetStatus() == referee.StatusTimeout {
		rule = c.OnTimeout
	}
	switch outcome := seat.GetOutcome(); {
	case seat.GetStatus() != referee.StatusOK && rule == Zero:
		return 0
	case c.Metric != Score && c.Metric != Wins:
		return seat.GetMetrics()[string(c.Metric)]
	case outcome == referee.OutcomeWin:
		return 100
	case outcome == referee.OutcomeDraw && c.Metric == Score:
		return 50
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

// Round returns x to two decimals, as all points and values are kept.
func Round(x float64) float64 { return math.Round(x*100)/100 + 0 }
