package deadline_test

import (
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/deadline"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ text, zone, want string }{
		{"2026-03-01 23:59", "Europe/Madrid", "2026-03-01T22:59:00Z"},
		{" 2026-07-01T09:00:30 ", "Europe/Madrid", "2026-07-01T07:00:30Z"},
		{"2026-07-01 9:00", "Asia/Kolkata", "2026-07-01T03:30:00Z"},
		{"2026-03-29", "Europe/Madrid", "2026-03-29T21:59:59Z"},
		{"2026-10-25T02:30:00+02:00", "Europe/Madrid", "2026-10-25T00:30:00Z"},
		{"2026-03-29 02:30", "Europe/Madrid", "skip"},
		{"2026-10-25 02:30", "Europe/Madrid", "twice"},
		{"01/03/2026", "UTC", "not a time:"},
		{"2026-02-30 10:00", "UTC", "not a time:"},
		{"2026-03-01", "Local", "not a time zone"},
		{"2026-03-01", "Madrid", "not a time zone"},
	} {
		parsed, err := deadline.Parse(c.text, c.zone, deadline.End)
		got := parsed.UTC().Format(time.RFC3339)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q in %s: got %s, want %s", c.text, c.zone, got, c.want)
		}
	}
}

func TestADayBeginsInItsZone(t *testing.T) {
	got := deadline.Midnight(time.Date(2026, 3, 1, 23, 30, 0, 0, time.UTC), "Europe/Madrid")
	if want := "Mon 2026-03-02 00:00:00 CET"; deadline.Format(got, "Europe/Madrid") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("2026-03-01 23:59")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := deadline.Parse(text, "Europe/Madrid", deadline.Start)
		if err == nil && !strings.Contains(text, parsed.Format(time.DateOnly)) {
			t.Errorf("%q was read as %v", text, parsed)
		}
	})
}
