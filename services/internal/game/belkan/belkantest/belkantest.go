// Package belkantest makes specs of Belkan matches for tests.
package belkantest

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan"
)

// Spec returns a match of the course's length, with the course's random numbers.
func Spec(seed uint32, ruleset rules.Ruleset, mapName string, mapRows []string, seat *matchv1.Seat) *matchv1.Spec {
	scenario := belkan.Scenario(mapName, mapRows, ruleset, rules.Steps)
	return game.Series{Kind: belkan.Kind{}, Scenario: scenario, Seed: seed}.Spec(0, seat)
}
