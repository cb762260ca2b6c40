package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/palestra-arena/palestra/internal/plain"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/texttable"
	"github.com/palestra-arena/palestra/services/internal/game"
)

func formatMinute(t *timestamppb.Timestamp) string {
	return t.AsTime().Local().Format("2006-01-02 15:04")
}

// Matches returns a table of a server's matches.
func Matches(games game.Catalog, matches ...*refereev1.Match) string {
	heading := []any{"id", "game", "agents", "created", "state", "how"}
	return texttable.Render(heading, matches, func(m *refereev1.Match) []any {
		agents := strings.Join(m.GetAgents(), " v ")
		created := formatMinute(m.GetCreateTime())
		return []any{m.GetId(), m.GetGame(), agents, created, m.GetState(), describeMatch(games, m)}
	})
}

// describeMatch says in a few words how a match went, or is going.
func describeMatch(games game.Catalog, m *refereev1.Match) string {
	if m.GetWorker() != "" {
		return "on " + m.GetWorker()
	}
	var info game.Info // a newer server may have a game that this program lacks
	if kind, err := games.Outlined(m.GetGame(), m.GetDefinition()); err == nil {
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
			failure := fmt.Sprintf("%s failed (%s): %s", seat.GetAgent(), seat.GetStatus(), seat.GetCause())
			parts = append(parts, strings.TrimSuffix(failure, ": "))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), m.GetCause())
}

// Tournaments returns a table of how far some tournaments have got.
func Tournaments(tournaments ...*refereev1.Tournament) string {
	heading := []any{"id", "name", "game", "format", "created", "state", "finished"}
	return texttable.Render(heading, tournaments, func(t *refereev1.Tournament) []any {
		created := formatMinute(t.GetCreateTime())
		finished := fmt.Sprintf("%d of %d", t.GetFinished(), t.GetMatches())
		return []any{t.GetId(), t.GetName(), t.GetGame(), t.GetFormat(), created, t.GetState(), finished}
	})
}

// Tokens returns a table of tokens.
func Tokens(tokens []*refereev1.Token) string {
	heading := []any{"name", "role", "created"}
	return texttable.Render(heading, tokens, func(t *refereev1.Token) []any {
		return []any{t.GetName(), t.GetRole(), formatMinute(t.GetCreateTime())}
	})
}

// Workers returns a table of workers, and what waits for them.
func Workers(list *refereev1.ListWorkersResponse, now time.Time) string {
	heading := []any{"worker", "version", "cores", "has", "finished", "heard", "playing"}
	text := texttable.Render(heading, list.GetWorkers(), func(w *refereev1.Worker) []any {
		heard := fmt.Sprintf("%.0f s ago", max(0, now.Sub(w.GetSeenTime().AsTime()).Seconds()))
		abilities := strings.Join(w.GetAbilities(), " ")
		playing := strings.Trim(fmt.Sprint(w.GetMatchIds()), "[]")
		return []any{w.GetName(), w.GetVersion(), w.GetCores(), abilities, w.GetFinished(), heard, playing}
	})
	text += english.Plural(int(list.GetQueued()), "match is", "matches are") + " queued.\n"
	if needs := strings.Join(list.GetUnmetNeeds(), ", or "); needs != "" {
		text += fmt.Sprintf("No worker can take those that need: %s\n", plain.Line(needs, texttable.MaxCellBytes))
	}
	return text
}
