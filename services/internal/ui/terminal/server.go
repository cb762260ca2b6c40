package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/internal/plain"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

const maxCellBytes = 400

// Table lays out a heading and a row for each item.
func Table[T any](heading []any, items []T, row func(T) []any) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write := func(cells []any) {
		line := make([]string, len(cells))
		for i, cell := range cells {
			line[i] = cmp.Or(plain.Line(fmt.Sprint(cell), maxCellBytes), "-")
		}
		fmt.Fprintln(columns, strings.Join(line, "\t"))
	}
	write(heading)
	for _, item := range items {
		write(row(item))
	}
	columns.Flush()
	return text.String()
}

func minute(t *timestamppb.Timestamp) string { return t.AsTime().Local().Format("2006-01-02 15:04") }

// Matches returns a table of a server's matches.
func Matches(games game.Catalog, matches ...*refereev1.Match) string {
	return Table([]any{"id", "game", "agents", "created", "state", "how"}, matches, func(m *refereev1.Match) []any {
		return []any{m.GetId(), m.GetGame(), strings.Join(m.GetAgents(), " v "), minute(m.GetCreateTime()), m.GetState(), how(games, m)}
	})
}

// how says in a few words how a match went, or is going.
func how(games game.Catalog, m *refereev1.Match) string {
	if m.GetWorker() != "" {
		return "on " + m.GetWorker()
	}
	var info game.Info // a newer server may have a game that this program lacks
	if kind, err := games.Named(m.GetGame()); err == nil {
		info = kind.Info()
	}
	var parts []string
	for _, seat := range info.EntrantResults(m.GetResult()) {
		switch seat.GetOutcome() {
		case referee.OutcomeWin:
			parts = append(parts, seat.GetAgent()+" wins")
		case referee.OutcomeDraw:
			return "a draw"
		case referee.OutcomeNone:
			parts = append(parts, strings.Join(game.Phrases(info.Goals(), seat.GetMetrics()), ", "))
		}
		if seat.GetStatus() != referee.StatusOK {
			parts = append(parts, strings.TrimSuffix(fmt.Sprintf("%s failed (%s): %s", seat.GetAgent(), seat.GetStatus(), seat.GetCause()), ": "))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), m.GetCause())
}

// Tournaments returns a table of how far some tournaments have got.
func Tournaments(tournaments ...*refereev1.Tournament) string {
	return Table([]any{"id", "name", "game", "format", "created", "state", "finished"}, tournaments, func(t *refereev1.Tournament) []any {
		return []any{t.GetId(), t.GetName(), t.GetGame(), t.GetFormat(), minute(t.GetCreateTime()), t.GetState(), fmt.Sprintf("%d of %d", t.GetFinished(), t.GetMatches())}
	})
}

// Tokens returns a table of tokens.
func Tokens(tokens []*refereev1.Token) string {
	return Table([]any{"name", "role", "created"}, tokens, func(t *refereev1.Token) []any {
		return []any{t.GetName(), t.GetRole(), minute(t.GetCreateTime())}
	})
}

// Workers returns a table of workers, and what waits for them.
func Workers(list *refereev1.ListWorkersResponse, now time.Time) string {
	text := Table([]any{"worker", "version", "cores", "has", "finished", "heard", "playing"}, list.GetWorkers(), func(w *refereev1.Worker) []any {
		heard := fmt.Sprintf("%.0f s ago", max(0, now.Sub(w.GetSeenTime().AsTime()).Seconds()))
		return []any{w.GetName(), w.GetVersion(), w.GetCores(), strings.Join(w.GetAbilities(), " "), w.GetFinished(), heard, strings.Trim(fmt.Sprint(w.GetMatchIds()), "[]")}
	})
	text += english.Plural(int(list.GetQueued()), "match is", "matches are") + " queued.\n"
	if needs := strings.Join(list.GetUnmetNeeds(), ", or "); needs != "" {
		text += fmt.Sprintf("No worker can take those that need: %s\n", plain.Line(needs, maxCellBytes))
	}
	return text
}
