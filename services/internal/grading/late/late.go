// Package late says what lateness costs.
package late

import (
	"errors"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/span"
)

const day = 24 * time.Hour

// Policy is a penalty in percent of the mark. The zero Policy takes nothing.
type Policy struct {
	// Grace is lateness that is free. Past it, all the time since the deadline counts.
	Grace span.Span `yaml:"grace" json:"grace_nanoseconds,omitempty"`
	// Flat is taken once, and PerDay for every day that has begun.
	Flat   float64 `yaml:"flat" json:"flat,omitempty"`
	PerDay float64 `yaml:"per_day" json:"per_day,omitempty"`
	// Max, if above 0, is the most that is taken.
	Max float64 `yaml:"max" json:"max,omitempty"`
}

// Check returns an error if the policy makes no sense.
func (p Policy) Check() error {
	for _, percent := range []float64{p.Flat, p.PerDay, p.Max} {
		valid := percent >= 0 && percent <= 100 // false for NaN too
		if !valid {
			return errors.New("flat, per_day and max are percentages of the mark, from 0 to 100")
		}
	}
	return nil
}

// Percent returns how much of its mark a submission loses if it is late by some time.
func (p Policy) Percent(by time.Duration) float64 {
	if by <= max(0, time.Duration(p.Grace)) {
		return 0
	}
	most := 100.0
	if p.Max > 0 {
		most = p.Max
	}
	return min(most, p.Flat+p.PerDay*float64(Days(by)))
}

// Days returns how many days have begun in a time above 0.
func Days(by time.Duration) int { return int((by-1)/day) + 1 }
