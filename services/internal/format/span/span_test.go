package span_test

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/span"
)

func TestSpans(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "2.5": 2500 * time.Millisecond, "100 ms": 100 * time.Millisecond, "30m": 30 * time.Minute,
		"90d": 2160 * time.Hour, "1d 6h": 30 * time.Hour, "1.5d": 36 * time.Hour,
	} {
		var got span.Span
		if err := got.UnmarshalText([]byte(text)); err != nil || time.Duration(got) != want {
			t.Errorf("%q is %v, %v", text, time.Duration(got), err)
		}
	}
	for _, text := range []string{"", "d", "-1h", "1d-1h", "1,5", "1hd", "1d2", "1e3", "110000d", "65000d2000000h"} {
		if err := new(span.Span).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestWithUnitRefusesABareNumber(t *testing.T) {
	var got span.WithUnit
	if err := got.UnmarshalText([]byte("90")); err == nil || err.Error() != "90 needs a unit, as in 90s or 90d" {
		t.Errorf("90 gave %v", err)
	}
	for text, want := range map[string]time.Duration{"0": 0, "2d": 48 * time.Hour} {
		if err := got.UnmarshalText([]byte(text)); err != nil || time.Duration(got) != want {
			t.Errorf("%q is %v, %v", text, time.Duration(got), err)
		}
	}
}

func FuzzSpan(f *testing.F) {
	f.Add("1d6h")
	f.Fuzz(func(t *testing.T, text string) {
		var got span.Span
		if err := got.UnmarshalText([]byte(text)); err == nil && got < 0 {
			t.Errorf("%q is negative", text)
		}
	})
}
