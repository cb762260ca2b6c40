package late_test

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
)

func TestPercent(t *testing.T) {
	policy := late.Policy{Grace: span.Span(15 * time.Minute), Flat: 5, PerDay: 10, Max: 40}
	for by, want := range map[time.Duration]float64{
		-time.Hour: 0, 15 * time.Minute: 0, 15*time.Minute + 1: 15, 24 * time.Hour: 15, 24*time.Hour + 1: 25, 1000 * time.Hour: 40,
	} {
		if got := policy.Percent(by); got != want {
			t.Errorf("late by %v costs %g%%, want %g", by, got, want)
		}
	}
	if got := (late.Policy{PerDay: 60}).Percent(25 * time.Hour); got != 100 {
		t.Errorf("with no max it costs %g%%", got)
	}
}
