package web

import (
	"fmt"
	"html/template"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/timestamppb"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/report"
)

func helpers() template.FuncMap {
	return template.FuncMap{
		"ago": ago, "score": score, "sentence": sentence, "tone": tone, "join": strings.Join, "isOpen": isOpen,
		"count":   func(n uint32, one, many string) string { return report.Count(int(n), one, many) },
		"moment":  func(t *timestamppb.Timestamp) string { return t.AsTime().Format("2006-01-02 15:04:05 UTC") },
		"seconds": func(s float64) string { return fmt.Sprintf("%.2f s", s) },
	}
}

// isOpen reports whether a match or a tournament in some state will change by itself.
func isOpen(state string) bool { return state == "queued" || state == "running" }

// tone returns the class of a state's badge.
func tone(state string) string {
	return map[string]string{"running": "good", "queued": "warn", "parked": "bad"}[state]
}

// ago needs no time zone, which the server does not know.
func ago(now time.Time, then *timestamppb.Timestamp) string {
	switch age := now.Sub(then.AsTime()); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", int(age.Minutes()))
	case age < 48*time.Hour:
		return fmt.Sprintf("%d h ago", int(age.Hours()))
	default:
		return fmt.Sprintf("%d days ago", int(age.Hours()/24))
	}
}

// score tells a result's scores in a few words.
func score(result *matchv1.Result) string {
	var captures []string
	for _, seat := range result.GetSeats() {
		metrics := seat.GetMetrics()
		if percent, ok := metrics["map_percent"]; ok {
			return fmt.Sprintf("%.2f%% of the map, %s, %s", percent,
				report.Count(int(metrics["missions"]), "mission", "missions"), report.Count(int(metrics["deaths"]), "death", "deaths"))
		}
		captures = append(captures, fmt.Sprint(metrics["captures"]))
	}
	return strings.Join(captures, "–")
}

// sentence dresses an error's text for a page.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}
