package yamlfile

import (
	"fmt"
	"strings"
	"time"
)

// Duration is a length of time, never negative, written as 100ms, 5s, 1m30s or a
// bare number of seconds.
type Duration time.Duration

// UnmarshalText reads a duration.
func (d *Duration) UnmarshalText(text []byte) error {
	compact := strings.ReplaceAll(string(text), " ", "")
	if strings.Trim(compact, "0123456789.") == "" {
		compact += "s"
	}
	parsed, err := time.ParseDuration(compact)
	if err != nil || parsed < 0 {
		return fmt.Errorf("expected a time such as 100ms, 5s or 2m, and found %.40q", text)
	}
	*d = Duration(parsed)
	return nil
}

// Seconds returns the duration in the protocol's unit.
func (d Duration) Seconds() float64 { return time.Duration(d).Seconds() }
