// Package arena plays real matches between agents of any game, for the agents' tests.
package arena

import (
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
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
			t.Fatalf("%s has status %s and %d rejections: %s",
				s.GetAgent(), s.GetStatus(), s.GetRejections(), s.GetCause())
		}
	}
	return record
}

// Seat returns a seat with so much time that a slow machine changes nothing.
func (p Player) Seat() *matchv1.Seat {
	return &matchv1.Seat{Name: p.Name, Agent: p.Name, Clock: &matchv1.Clock{MoveSeconds: 600, StartupSeconds: 600}}
}
