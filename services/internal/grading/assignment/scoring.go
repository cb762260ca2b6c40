package assignment

import (
	"fmt"
	"math"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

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
	countsForNothing := own.Missed != "" || game.Failed(own.SeatResult) && rule == Zero
	if countsForNothing && !c.ByMatch() {
		return 0
	}
	return c.measure.of(own)
}

// ByMatch reports whether each match earns its own share of the points, in place of their
// mean earning them all. That is so if a value of 0 would earn points, as it does for a cost.
// An agent that fails at once would then do well, so only a match that is Passed earns any.
func (c Case) ByMatch() bool { return c.measure.cost || c.Scale.share(0, 1) > 0 }

// LowerIsBetter reports whether the case's metric is a cost.
func (c Case) LowerIsBetter() bool { return c.measure.cost }

// Relative returns a value as a percentage of the reference agent's. Above 100 is better.
func (c Case) Relative(value, reference float64) float64 {
	switch {
	case c.measure.cost && value > 0:
		return Round(100 * reference / value)
	case !c.measure.cost && reference > 0:
		return Round(100 * value / reference)
	}
	return 100 // nothing was spent, or the reference achieved nothing
}

// Scale turns a value into points: by its thresholds if it has any, and else along a
// line from no points at Zero to all at Full.
type Scale struct {
	Zero, Full float64
	// Thresholds gives the points for reaching each value.
	Thresholds map[float64]float64

	lowerIsBetter bool
}

// Points returns what a value earns of some points. The value is taken as a report
// shows it, so that a student can work the points out.
func (s Scale) Points(value, most float64) float64 { return Round(s.share(value, most)) }

// Earned returns the points of a case that is scored ByMatch, given the values of the
// matches that count.
func (c Case) Earned(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += c.Scale.share(value, c.Points)
	}
	return Round(sum / float64(len(c.Matches)))
}

// share is Points before it is rounded.
func (s Scale) share(value, most float64) float64 {
	value = Round(value)
	if len(s.Thresholds) == 0 {
		return most * min(1, max(0, (value-s.Zero)/(s.Full-s.Zero)))
	}
	var points float64
	for threshold, earned := range s.Thresholds {
		if value == threshold || (value < threshold) == s.lowerIsBetter {
			points = max(points, earned)
		}
	}
	return points
}

// String says in words how points are earned.
func (s Scale) String() string {
	if len(s.Thresholds) == 0 {
		return fmt.Sprintf("no points at %g, rising evenly to all at %g", s.Zero, s.Full)
	}
	format := "%g earns %g"
	if s.lowerIsBetter {
		format = "at most %g earns %g"
	}
	var steps []string
	for _, threshold := range s.worstFirst() {
		steps = append(steps, fmt.Sprintf(format, threshold, s.Thresholds[threshold]))
	}
	return strings.Join(steps, ", ")
}

// Round returns x to two decimals, as all points and values are kept. Adding 0 turns a
// negative zero into 0.
func Round(x float64) float64 { return math.Round(x*100)/100 + 0 }
