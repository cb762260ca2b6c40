// Package knightstest makes specs of knight games for tests.
package knightstest

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/knights"
)

// Spec returns a game from the start position between players one and two.
func Spec(seed uint32, one, two *matchv1.Seat) *matchv1.Spec {
	return game.Series{Kind: knights.Kind{}, Seed: seed, UsualStart: true}.Spec(0, one, two)
}

// PairedSpec returns game n, from 0, of a series between a and b. Each pair of games has
// one random opening, with the sides swapped.
func PairedSpec(firstSeed uint32, n int, a, b *matchv1.Seat) *matchv1.Spec {
	return game.Series{Kind: knights.Kind{}, Seed: firstSeed}.Spec(n, a, b)
}
