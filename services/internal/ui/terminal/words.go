package terminal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// logLines is how much of a failed agent's log is shown. The record has the rest.
const logLines = 15

// String describes the result in a few lines.
func (l Line) String() string {
	var text strings.Builder
	if l.info.Mode == game.Versus {
		l.describeRivals(&text)
	} else {
		l.describeTeam(&text)
	}
	for _, seat := range l.Seats {
		if seat.Failed() {
			text.WriteString(seat.failure())
		}
	}
	return text.String()
}

func (l Line) describeRivals(text *strings.Builder) {
	fmt.Fprintf(text, "%s after %s.\n", l.verdict, l.info.Turn.Count(int(l.Steps)))
	for i, seat := range l.Seats {
		fmt.Fprintf(text, "  player %d, %s: %s\n", i+1, seat.Agent, l.scores(seat))
	}
}

func (l Line) describeTeam(text *strings.Builder) {
	team := l.entrants[0]
	details := fmt.Sprint("seed ", l.Seed)
	if l.Rules != "" {
		details = l.Rules + ", " + details
	}
	turns := l.info.Turn.Count(int(l.Steps))
	fmt.Fprintf(text, "%s on %s (%s), after %s:\n", team.Agent, cmp.Or(l.Map, l.Game), details, turns)
	fmt.Fprintf(text, "  %s\n", l.scores(team))
	if tally := l.info.DeathTally(team.Deaths); tally != "" {
		fmt.Fprintf(text, "  deaths: %s\n", tally)
	}
}

// scores lists a seat's metrics and its thinking time.
func (l Line) scores(seat SeatLine) string {
	phrases := game.Phrases(l.info.Metrics, seat.Metrics)
	phrases = append(phrases, fmt.Sprintf("%.2f s of thinking", seat.ThinkSeconds))
	return strings.Join(phrases, ", ")
}

func (s SeatLine) failure() string {
	if s.Status == referee.StatusResigned {
		return s.Agent + " resigned.\n"
	}
	text := fmt.Sprintf("%s failed (%s): %s\n", s.Agent, s.Status, s.Cause)
	if log := strings.TrimSpace(s.Log); log != "" {
		lines := strings.Split(log, "\n")
		text += "  | " + strings.Join(lines[max(0, len(lines)-logLines):], "\n  | ") + "\n"
	}
	return text
}
