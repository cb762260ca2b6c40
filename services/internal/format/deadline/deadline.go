// Package deadline reads and writes times as a teacher gives them, in a named time zone.
package deadline

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // so that every machine knows the zones

	"github.com/dustin/go-humanize/english"
)

// Edge is the time of day that is meant when only a date is given.
type Edge string

// The edges.
const (
	Start Edge = "00:00:00"
	End   Edge = "23:59:59"
)

// Zone returns the zone with a name.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fmt.Errorf("%.60q is not a time zone: give a name such as Europe/Madrid or UTC", name)
	}
	return zone, nil
}

// Parse reads "2026-03-01 23:59", with or without seconds, a date alone, or RFC 3339. It
// refuses a time that the zone's clocks skip or show twice.
func Parse(text, zoneName string, edge Edge) (time.Time, error) {
	zone, err := Zone(zoneName)
	if err != nil {
		return time.Time{}, err
	}
	text = strings.TrimSpace(text)
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t, nil
	}
	full := strings.Replace(text, "T", " ", 1)
	dateAlone := len(text) == len(time.DateOnly)
	if dateAlone {
		full += " " + string(edge)
	} else if strings.Count(full, ":") == 1 {
		full += ":00"
	}
	wall, err := time.Parse(time.DateTime, full)
	if err != nil {
		return time.Time{}, fmt.Errorf("%.60q is not a time: write it as 2026-03-01 23:59", text)
	}
	t, _ := time.ParseInLocation(time.DateTime, full, zone)
	shows := func(t time.Time) bool { return t.In(zone).Format(time.DateTime) == wall.Format(time.DateTime) }
	if !shows(t) {
		return time.Time{}, fmt.Errorf("the clocks of %s skip %s: choose another time", zoneName, full)
	}
	for _, shift := range []time.Duration{-time.Hour, -time.Hour / 2, time.Hour / 2, time.Hour} {
		if shows(t.Add(shift)) {
			return time.Time{}, fmt.Errorf("the clocks of %s show %s twice: give its offset, as in %s",
				zoneName, full, t.Format(time.RFC3339))
		}
	}
	return t, nil
}

// in returns a time in a zone, or in UTC if the zone is unknown.
func in(t time.Time, zoneName string) time.Time {
	zone, err := Zone(zoneName)
	if err != nil {
		return t.UTC()
	}
	return t.In(zone)
}

// Format writes a time to the second, as a zone's clocks show it.
func Format(t time.Time, zone string) string {
	return in(t, zone).Format("Mon 2006-01-02 15:04:05 MST")
}

// Midnight returns when the day of a time began in a zone.
func Midnight(t time.Time, zone string) time.Time {
	t = in(t, zone)
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
}

// Span writes a length of time in its largest unit, rounded down.
func Span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 2*day:
		return english.Plural(int(d/day), "day", "days")
	case d >= 2*time.Hour:
		return english.Plural(int(d/time.Hour), "hour", "hours")
	case d >= time.Minute:
		return english.Plural(int(d/time.Minute), "minute", "minutes")
	}
	return english.Plural(int(d/time.Second), "second", "seconds")
}
