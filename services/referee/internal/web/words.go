package web

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
)

func helpers() template.FuncMap {
	return template.FuncMap{
		"ago": ago, "sentence": sentence, "tone": tone, "join": strings.Join, "isOpen": isOpen,
		"meaning": feedback.Meaning,
		"count":   func(n uint32, one, many string) string { return english.Plural(int(n), one, many) },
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

// score tells a match's result in a few words: a team's metrics, or the first metric of
// each rival, as in "10–4". A forfeit has no score, since the side that was ahead may have lost.
func (s *Site) score(match *refereev1.Match) string {
	kind, err := s.games.Outlined(match.GetGame(), match.GetDefinition())
	if err != nil || match.GetResult() == nil {
		return ""
	}
	info := kind.Info()
	entrants := info.EntrantResults(match.GetResult())
	if info.Mode == game.Team {
		return strings.Join(game.Phrases(info.Metrics, entrants[0].GetMetrics()), ", ")
	}
	if slices.ContainsFunc(entrants, lostByFailing) {
		return "forfeit"
	}
	if len(info.Metrics) == 0 {
		return ""
	}
	var values []string
	for _, rival := range entrants {
		values = append(values, fmt.Sprint(rival.GetMetrics()[info.Metrics[0].Name]))
	}
	return strings.Join(values, "–")
}

func lostByFailing(seat *matchv1.SeatResult) bool {
	return seat.GetStatus() != referee.StatusOK && seat.GetOutcome() == referee.OutcomeLoss
}

// scenario tells one of a team's matches from another, as in "valley30, seed 7". It is empty for rivals.
func (s *Site) scenario(match *refereev1.Match) string {
	kind, err := s.games.Outlined(match.GetGame(), match.GetDefinition())
	if err != nil || kind.Info().Mode != game.Team {
		return ""
	}
	var parts []string
	if match.GetScenario() != "" {
		parts = append(parts, match.GetScenario())
	}
	if match.Seed != nil {
		parts = append(parts, fmt.Sprint("seed ", match.GetSeed()))
	}
	return strings.Join(parts, ", ")
}

// sentence dresses an error's text for a page.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}
