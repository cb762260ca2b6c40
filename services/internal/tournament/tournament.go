// Package tournament says what a tournament plays and how it stands. It plays and stores
// nothing: Advance leaves both to a Venue, which is the server's database for a tournament
// of its own, and the grader for a class tournament.
//
// Rivals meet at tables, with one entrant in each of the game's seats. A team plays alone,
// and every team gets the same scenarios and seeds.
package tournament

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// The formats.
const (
	RoundRobin = "round-robin" // every possible table meets
	Gauntlet   = "gauntlet"    // each challenger meets the rest
	Swiss      = "swiss"       // in each round, entrants with similar scores meet
	Maps       = "maps"        // each team plays every scenario with every seed
)

// Tournament is a definition together with its game.
type Tournament struct {
	Definition *refereev1.TournamentDefinition
	// Secret, if set, hides the matches' randomness, as in game.Series.
	Secret game.Secret

	kind      game.Kind
	info      game.Info
	scenarios []game.Scenario
	facts     []game.Facts // of each scenario
}

// New returns a tournament that plays the given scenarios, whatever its definition holds.
func New(definition *refereev1.TournamentDefinition, kind game.Kind, scenarios []game.Scenario) *Tournament {
	t := &Tournament{Definition: definition, kind: kind, info: kind.Info(), scenarios: scenarios}
	for _, scenario := range scenarios {
		t.facts = append(t.facts, kind.Describe(scenario.Spec))
	}
	return t
}

// Open returns the tournament of a definition, with the scenarios that it holds. A
// definition from outside must also pass Validate.
func Open(games game.Catalog, definition *refereev1.TournamentDefinition) (*Tournament, error) {
	kind, err := gameOf(games, definition)
	if err != nil {
		return nil, err
	}
	scenarios, err := loadScenarios(kind, definition)
	if err != nil {
		return nil, err
	}
	return New(definition, kind, scenarios), nil
}

// gameOf returns a definition's game. One that speaks the game protocol is described by the scenarios.
func gameOf(games game.Catalog, definition *refereev1.TournamentDefinition) (game.Kind, error) {
	scenarios := definition.GetScenarios()
	if len(scenarios) == 0 || scenarios[0].GetCustom().GetDefinition() == nil {
		return games.Named(definition.GetGame())
	}
	first := scenarios[0].GetCustom().GetDefinition()
	for _, other := range scenarios[1:] {
		// Each scenario may have a length of its own.
		same := proto.CloneOf(first)
		same.MaxTurns = other.GetCustom().GetDefinition().GetMaxTurns()
		if !proto.Equal(same, other.GetCustom().GetDefinition()) {
			return nil, errors.New("all the scenarios must have the same definition of the game")
		}
	}
	kind, err := games.Of(scenarios[0])
	if err != nil {
		return nil, err
	}
	return game.WithSeats(kind, int(first.GetSeats()))
}

// Game returns the tournament's game.
func (t *Tournament) Game() game.Kind { return t.kind }

func loadScenarios(kind game.Kind, definition *refereev1.TournamentDefinition) ([]game.Scenario, error) {
	if fields, ok := kind.(game.TournamentFields); ok {
		return fields.LoadScenarios(definition), nil
	}
	if len(definition.GetScenarios()) == 0 {
		scenario, err := game.DefaultScenario(kind)
		return []game.Scenario{scenario}, err
	}
	var scenarios []game.Scenario
	for _, spec := range definition.GetScenarios() {
		if game.NameOf(spec) != kind.Info().Name || len(spec.GetSeats()) > 0 {
			return nil, errors.New("each scenario must be a set-up of the tournament's game, with no seats")
		}
		scenarios = append(scenarios, game.Scenario{Spec: spec})
	}
	return scenarios, nil
}

// storeScenarios writes scenarios into a definition, where loadScenarios finds them.
func storeScenarios(kind game.Kind, definition *refereev1.TournamentDefinition, scenarios []game.Scenario) {
	if fields, ok := kind.(game.TournamentFields); ok {
		fields.StoreScenarios(definition, scenarios)
		return
	}
	if len(kind.Info().Settings) == 0 && game.DefinitionOf(kind) == nil { // its name says all
		return
	}
	for _, scenario := range scenarios {
		definition.Scenarios = append(definition.Scenarios, scenario.Spec)
	}
}

// Venue is where a tournament's matches are played and their results are kept.
type Venue interface {
	// Round returns the last round that has begun, or 0 before the first, and whether all
	// its matches have results.
	Round(ctx context.Context) (round int, complete bool, err error)
	// Tally returns the results so far.
	Tally(ctx context.Context) (*Tally, error)
	// Begin starts the matches of a round. It may return before they have results.
	Begin(ctx context.Context, draw Draw) error
}

// Advance draws and begins each round whose predecessor is complete. It returns once the
// tournament is over, or a round is waiting for results. It is safe to call again.
func (t *Tournament) Advance(ctx context.Context, venue Venue) error {
	for {
		round, complete, err := venue.Round(ctx)
		if err != nil || !complete || round >= t.Rounds() {
			return err
		}
		tally, err := venue.Tally(ctx)
		if err != nil {
			return err
		}
		if err := venue.Begin(ctx, tally.Draw(round+1)); err != nil {
			return err
		}
	}
}

// Spec returns what a slot plays. It may share memory with the definition.
func (t *Tournament) Spec(slot Slot) *matchv1.Spec {
	series := game.Series{Kind: t.kind, Scenario: t.scenarios[t.scenarioOf(slot)], Secret: t.Secret}
	if t.info.Mode == game.Team {
		series.Seed = t.Definition.GetSeeds()[slot.Game/len(t.scenarios)]
		return series.Spec(0, t.seatOf(slot.Entrants[0]))
	}

	// The slot's entrants are already in seat order, so undo the rotation of the series.
	entrants := make([]*matchv1.Seat, len(slot.Entrants))
	for seat, entrant := range slot.Entrants {
		entrants[game.EntrantAt(seat, slot.Game, len(entrants))] = t.seatOf(entrant)
	}
	series.Seed = t.Definition.GetSeed()
	series.Label = "tournament"
	return series.Spec(slot.Game, entrants...)
}

// scenarioOf returns the index of a slot's scenario. It changes after each full rotation
// of the seats.
func (t *Tournament) scenarioOf(slot Slot) int {
	return slot.Game / t.info.Entrants() % len(t.facts)
}

func (t *Tournament) seatOf(index int) *matchv1.Seat {
	d := t.Definition
	entrant := d.GetEntrants()[index]
	seat := &matchv1.Seat{
		Name:   entrant.GetName(),
		Agent:  entrant.GetAgent(),
		Clock:  d.GetClock(),
		Limits: d.GetLimits(),
	}
	if entrant.GetToken() != "" || entrant.GetCa() != "" || entrant.GetDirectory() != "" {
		seat.Access = &matchv1.Access{Token: entrant.GetToken(), Ca: entrant.GetCa(), Directory: entrant.GetDirectory()}
	}
	return seat
}

// SeatNames returns the name of the entrant in each seat of a slot. A team's is repeated.
func (t *Tournament) SeatNames(slot Slot) []string {
	names := make([]string, t.info.Seats)
	for seat := range names {
		entrant := slot.Entrants[seat%len(slot.Entrants)]
		names[seat] = t.Definition.GetEntrants()[entrant].GetName()
	}
	return names
}

// ScenarioName returns what the standings call a slot's scenario.
func (t *Tournament) ScenarioName(slot Slot) string { return t.scenarioName(t.scenarioOf(slot)) }

// GamesOn returns each Slot.Game that is played on the scenario with a name. The slice is never nil.
func (t *Tournament) GamesOn(scenario string) []int {
	games := []int{}
	for n := range t.Rounds() * t.gamesInRound() {
		if t.ScenarioName(Slot{Game: n}) == scenario {
			games = append(games, n)
		}
	}
	return games
}

// scenarioName returns what the standings call a scenario.
func (t *Tournament) scenarioName(index int) string {
	if name := t.facts[index].Scenario; name != "" {
		return name
	}
	return fmt.Sprint(t.info.Scenario.One, " ", index+1)
}
