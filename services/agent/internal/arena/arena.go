// Package arena plays real matches between definitions, for the agents' tests.
package arena

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// Player is an agent with its options.
type Player struct {
	agent.Definition
	With agent.Options
}

// Play plays a spec in process, with one player a seat, and fails the test if any
// of them fails or has an action rejected.
func Play(t testing.TB, spec *matchv1.Spec, players ...Player) *referee.Record {
	t.Helper()
	game, err := builtin.Catalog().Start(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	began := time.Now()
	match := referee.Match{Spec: spec, Game: game, Now: func() time.Duration { return time.Since(began) }}
	for _, p := range players {
		match.Seats = append(match.Seats, seat.InProcess([]agent.Definition{p.Definition}, p.Name, p.With, time.Now))
	}
	record, err := referee.Play(t.Context(), match)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range record.Result.GetSeats() {
		if s.GetStatus() != referee.StatusOK || s.GetRejections() > 0 {
			t.Fatalf("%s has status %s and %d rejections: %s", s.GetAgent(), s.GetStatus(), s.GetRejections(), s.GetCause())
		}
	}
	return record
}

// Seat returns a seat with so much time that a slow machine changes nothing.
func (p Player) Seat() *matchv1.Seat {
	return &matchv1.Seat{Name: p.Name, Agent: p.Name, Clock: &matchv1.Clock{MoveSeconds: 600, StartupSeconds: 600}}
}

// Knights plays paired games, as `play --games` does from seed 1, and returns how
// many a won, drew and lost.
func Knights(t testing.TB, count int, a, b Player) (wins, draws, losses int) {
	t.Helper()
	outcomes := map[string]int{}
	for n := range count {
		players := []Player{a, b}
		if n%2 == 1 {
			players = []Player{b, a}
		}
		record := Play(t, knightstest.PairedSpec(1, n, a.Seat(), b.Seat()), players...)
		outcomes[record.Result.GetSeats()[n%2].GetOutcome()]++
	}
	return outcomes[referee.OutcomeWin], outcomes[referee.OutcomeDraw], outcomes[referee.OutcomeLoss]
}

// Belkan plays one match, as `play belkan` does, and returns the seat's result.
func Belkan(t testing.TB, p Player, mapRows []string, rules belkan.Ruleset, seed uint32) *matchv1.SeatResult {
	t.Helper()
	return Play(t, belkantest.Spec(seed, rules, "test", mapRows, p.Seat()), p).Result.GetSeats()[0]
}
