package game

import (
	"io/fs"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// This file has the interfaces that a Kind may implement beside its own. A caller finds
// one with a type assertion, and falls back on something general if the game lacks it.
//
// Others are declared in the package that uses them:
//   - recipe.ControllerGame and seat.ControllerGame: programs that are started for each move
//   - recipe.AdapterGame: submissions that were written for a course's C++ engine
//   - seat.RulesSampler: the rules with which a built-in agent's options are checked
//   - starter.Game: the README of `agent init`
//   - agentcheck.SituationGame: the situations of `agent check`

// Exampler is a game that brings examples of the files that teachers and organisers write.
type Exampler interface {
	// Examples holds tournament.yaml, and a folder for each template of an assignment,
	// with its assignment.yaml and hidden.yaml.
	Examples() fs.FS
}

// Completer is a game whose set-up may be written in short. Call it through Catalog.Complete.
type Completer interface {
	// Complete fills in what a spec's set-up cannot be played without. A server calls it on any spec
	// that it is sent, so it must read none of the machine's files.
	Complete(spec *matchv1.Spec, seed uint32) error
}

// Resizer is a game that allows several numbers of seats. Call it through WithSeats.
type Resizer interface {
	// Resized returns the same game with a number of seats that its Info allows.
	Resized(seats int) Kind
}

// TournamentFields is a game that keeps its scenarios in fields of its own in a
// tournament's definition. Any other game's are in the general field, scenarios.
type TournamentFields interface {
	// StoreScenarios writes scenarios into a definition.
	StoreScenarios(definition *refereev1.TournamentDefinition, scenarios []Scenario)
	// LoadScenarios returns the scenarios that StoreScenarios wrote. They need no Identity,
	// since a stored tournament has no secret.
	LoadScenarios(definition *refereev1.TournamentDefinition) []Scenario
}
