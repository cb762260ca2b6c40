// Package span reads a length of time, in the one syntax that all files and flags use:
// 100ms, 1m30s, 2d, 1d6h, or a bare number of seconds.
package span

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Span is a length of time that is never negative.
type Span time.Duration

// UnmarshalText reads a span from a flag or a file.
func (s *Span) UnmarshalText(text []byte) error {
	written := strings.ReplaceAll(string(text), " ", "")
	if isNumber(written) {
		written += "s"
	}
	length, ok := parse(written)
	if !ok {
		return fmt.Errorf("expected a time such as 100ms, 2.5s, 30m or 1d6h, and found %.40q", text)
	}
	*s = Span(length)
	return nil
}

// Seconds returns the span in the protocol's unit.
func (s Span) Seconds() float64 { return time.Duration(s).Seconds() }

// WithUnit is a Span that refuses a bare number other than 0. It is for places where the
// writer is unlikely to mean seconds, such as the age of the records to remove.
type WithUnit Span

// UnmarshalText reads a span from a flag or a file.
func (w *WithUnit) UnmarshalText(text []byte) error {
	if err := (*Span)(w).UnmarshalText(text); err != nil {
		return err
	}
	if written := strings.ReplaceAll(string(text), " ", ""); *w != 0 && isNumber(written) {
		return fmt.Errorf("%.40s needs a unit, as in %.40[1]ss or %.40[1]sd", written)
	}
	return nil
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789.") == "" }

// parse is time.ParseDuration, with a number of days allowed at the start.
func parse(text string) (time.Duration, bool) {
	days, rest, hasDays := strings.Cut(text, "d")
	if !hasDays {
		length, err := time.ParseDuration(text)
		return length, err == nil && length >= 0
	}
	const hoursPerDay = 24
	asHours, err := time.ParseDuration(days + "h")
	if err != nil || !isNumber(days) || asHours > math.MaxInt64/hoursPerDay {
		return 0, false
	}
	length := asHours * hoursPerDay
	if rest == "" {
		return length, true
	}
	more, err := time.ParseDuration(rest)
	if err != nil || more < 0 || more > math.MaxInt64-length {
		return 0, false
	}
	return length + more, true
}
