// Package belkanarena plays matches for the tests of Belkan agents.
package belkanarena

import (
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
)

// Play plays one match, as `play belkan` does, and returns the seat's result.
func Play(t testing.TB, p arena.Player, mapRows []string, rules belkan.Ruleset, seed uint32) *matchv1.SeatResult {
	t.Helper()
	return arena.Play(t, belkantest.Spec(seed, rules, "test", mapRows, p.Seat()), p).Result.GetSeats()[0]
}
