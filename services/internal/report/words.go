package report

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/games"
)

// logLines is how much of a failed agent's log is shown. The record has the rest.
const logLines = 15

// String tells the result in a few lines.
func (l Line) String() string {
	var text strings.Builder
	if l.Game == games.Knights {
		l.tellKnights(&text)
	} else {
		l.tellBelkan(&text)
	}
	for _, seat := range l.Seats {
		if seat.Failed() {
			text.WriteString(seat.failure())
		}
	}
	return text.String()
}

func (l Line) tellKnights(text *strings.Builder) {
	verdict := "A draw"
	switch {
	case l.Winner != 0:
		verdict = fmt.Sprintf("%s (player %d) wins", l.Seats[l.Winner-1].Agent, l.Winner)
	case l.Ending == referee.EndingForfeit:
		verdict = "Both lose"
	}
	how := map[string]string{"wipeout": "by a wipeout", "ply_limit": "on captures", referee.EndingForfeit: "by forfeit"}[l.Ending]
	fmt.Fprintf(text, "%s %s after %s.\n", verdict, how, Count(int(l.Steps), "ply", "plies"))
	for i, seat := range l.Seats {
		fmt.Fprintf(text, "  player %d, %s: %s, %.2f s of thinking\n",
			i+1, seat.Agent, Count(int(seat.Metrics["captures"]), "capture", "captures"), seat.ThinkSeconds)
	}
}

func (l Line) tellBelkan(text *strings.Builder) {
	seat := l.Seats[0]
	fmt.Fprintf(text, "%s on %s (%s, seed %d), after %s:\n", seat.Agent, l.Map, l.Rules, l.Seed, Count(int(l.Steps), "step", "steps"))
	fmt.Fprintf(text, "  %.2f%% of the map, %s, %s, %.2f s of thinking\n", seat.Metrics["map_percent"],
		Count(int(seat.Metrics["missions"]), "mission", "missions"), Count(int(seat.Metrics["deaths"]), "death", "deaths"), seat.ThinkSeconds)
}

func (s SeatLine) failure() string {
	text := fmt.Sprintf("%s failed (%s): %s\n", s.Agent, s.Status, s.Cause)
	if log := strings.TrimSpace(s.Log); log != "" {
		lines := strings.Split(log, "\n")
		text += "  | " + strings.Join(lines[max(0, len(lines)-logLines):], "\n  | ") + "\n"
	}
	return text
}

// Count returns a number with its noun, as in "1 ply" and "2 plies".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
