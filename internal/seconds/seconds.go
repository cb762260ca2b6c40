// Package seconds converts the protocol's times, which are seconds, to durations.
package seconds

import (
	"math"
	"time"
)

// Duration returns s seconds, to the nearest nanosecond.
func Duration(s float64) time.Duration { return time.Duration(math.Round(s * float64(time.Second))) }
