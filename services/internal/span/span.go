// Package span reads lengths of time that may run to days.
package span

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// maxDayBits keeps the days to what a time.Duration can hold.
const maxDayBits = 16

// Span is a duration that may begin with days, as in 2d or 1d6h. It is never negative.
type Span time.Duration

// UnmarshalText reads a span from a flag or a file.
func (s *Span) UnmarshalText(text []byte) error {
	written := strings.ReplaceAll(string(text), " ", "")
	days, rest, found := strings.Cut(written, "d")
	if !found {
		days, rest = "0", written
	}
	count, err := strconv.ParseUint(days, 10, maxDayBits)
	var within time.Duration
	if err == nil && (rest != "" || !found) {
		within, err = time.ParseDuration(rest)
	}
	whole := time.Duration(count)*24*time.Hour + within
	if err != nil || within < 0 || whole < 0 {
		return fmt.Errorf("expected a length of time such as 30m, 2d or 1d6h, and found %.40q", text)
	}
	*s = Span(whole)
	return nil
}
