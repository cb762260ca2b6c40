// Package games lists the games that Palestra referees, and makes their specs.
package games

import (
	"errors"
	"fmt"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
)

// The games' names.
const (
	Knights = knightsgame.Name
	Belkan  = belkangame.Name
)

// Game is one entry in the list of games.
type Game struct {
	Name  string
	Seats int

	moveSeconds, bankSeconds float64 // the course's clock
	plays                    func(*matchv1.Spec) bool
	setUp                    func(*matchv1.Spec) (referee.Game, error)
}

// All returns every game.
func All() []Game {
	return []Game{
		withSetup(Game{Name: Knights, Seats: 2, moveSeconds: 5}, (*matchv1.Spec).GetKnights, knightsgame.New),
		withSetup(Game{Name: Belkan, Seats: 1, bankSeconds: 300}, (*matchv1.Spec).GetBelkan, belkangame.New),
	}
}

// withSetup tells a game where its set-up is in a spec, and how to start from it.
func withSetup[Setup any, G referee.Game](g Game, setup func(*matchv1.Spec) *Setup, start func(*Setup) (G, error)) Game {
	g.plays = func(spec *matchv1.Spec) bool { return setup(spec) != nil }
	g.setUp = func(spec *matchv1.Spec) (referee.Game, error) {
		game, err := start(setup(spec))
		if err != nil {
			return nil, err
		}
		return game, nil
	}
	return g
}

// Named returns the game with the given name.
func Named(name string) (Game, error) {
	var names []string
	for _, g := range All() {
		if g.Name == name {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return Game{}, fmt.Errorf("there is no game called %.40q: use %s", name, strings.Join(names, " or "))
}

// Of returns the game that a spec sets up.
func Of(spec *matchv1.Spec) (Game, error) {
	for _, g := range All() {
		if g.plays(spec) {
			return g, nil
		}
	}
	return Game{}, errors.New("the spec sets up no game that this Palestra knows")
}

// New sets up a spec's game.
func New(spec *matchv1.Spec) (referee.Game, error) {
	g, err := Of(spec)
	if err != nil {
		return nil, err
	}
	return g.setUp(spec)
}

// Verify replays a record, as referee.Verify does.
func Verify(record *referee.Record) error {
	game, err := New(record.Header.GetSpec())
	if err != nil {
		return fmt.Errorf("the record's set-up cannot be played: %w", err)
	}
	return referee.Verify(record, game)
}

// Clock returns the game's default clock, which is its course's.
func (g Game) Clock() *matchv1.Clock {
	return &matchv1.Clock{MoveSeconds: g.moveSeconds, BankSeconds: g.bankSeconds, MarginSeconds: 0.05, StartupSeconds: 30}
}
