// Package game is the one seam between the games and the rest of Palestra.
//
// A game is a Kind: a description (Info) and a few operations. A Catalog lists the
// kinds, and is passed to whatever needs one. Callers switch on a game's Mode and loop
// over its Metrics. They never ask for its name.
//
// A match comes about in these steps:
//
//	settings ──Plan, Build──▶ Scenario ──SetUp──▶ Spec ──Start──▶ Instance
//
// The settings come from flags or a YAML file. SetUp adds the randomness, and Series
// adds the seats. The instance is what referee.Play plays.
//
// Each built-in game has a folder below this one, and package builtin lists them. To
// add a game, write its Kind in a new folder and add it to that list.
package game

import (
	"context"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// Kind is all that Palestra needs from a game. It must be safe for several goroutines.
//
// A kind may also implement the interfaces in optional.go. Each has a general fallback.
type Kind interface {
	// Info describes the game.
	Info() Info

	// Plan turns a user's settings into plans for one or more scenarios. It leaves slow
	// work to the plans' Build. Its errors name the place of the wrong setting.
	Plan(request Request) ([]Plan, error)

	// SetUp returns a new spec, with no seats, for one match of a scenario. Marks and
	// scripts rely on what a seed gives, so equal arguments must always give equal specs.
	SetUp(scenario Scenario, random Randomness) *matchv1.Spec

	// Inspect returns an error if a spec's set-up cannot be played. It runs no program,
	// so a server may call it on any spec that it is sent.
	Inspect(spec *matchv1.Spec) error

	// Describe returns the facts of a spec's set-up. It is cheap, and checks nothing.
	Describe(spec *matchv1.Spec) Facts

	// Start begins a match from a spec's set-up. The caller must close the instance.
	Start(ctx context.Context, spec *matchv1.Spec) (Instance, error)
}

// Instance is the true state of one match.
type Instance interface {
	referee.Game
	// Close releases what the match holds.
	Close()
}

// Scenario is one way to set a game up, such as one map under one set of rules. It has
// no randomness and no seats yet.
type Scenario struct {
	// Spec holds only the set-up. It is shared, so it must not be changed.
	Spec *matchv1.Spec
	// Identity tells this scenario's world from all others. The secrets of hidden cases
	// are derived from it, so it must not depend on a name that a teacher may change.
	Identity string
}

// Randomness is where the chance in one match comes from.
type Randomness struct {
	// Seed is at most MaxSeed.
	Seed uint32
	// Secret is 64 hexadecimal digits in a hidden case, and empty in any other. A game
	// that hides anything must then draw from it, since a seed can be found by search.
	Secret string
	// UsualStart asks a game that has a standard start, as chess does, to begin there.
	// Otherwise such a game draws an opening, so that a series does not repeat one game.
	UsualStart bool
}

// Facts are what reports and limits need to know of a set-up.
type Facts struct {
	// Scenario names the map or the like, and Rules the variant of the rules. Either is
	// empty in a game that has only one.
	Scenario, Rules string
	// MaxTurns is the most turns that all the seats can take together.
	MaxTurns int
	// OpeningTurns is how many of them the set-up has already played.
	OpeningTurns int
	// Weights gives a team's points in a tournament, as a weighted sum of its metrics.
	// If it is empty, the points are the game's first metric.
	Weights map[string]float64
	// Unused lists the metrics that are always 0 under these rules.
	Unused []string
}
