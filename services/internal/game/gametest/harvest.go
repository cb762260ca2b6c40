package gametest

import (
	"context"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
)

// harvestSeats is the number of rivals in Harvest.
const harvestSeats = 3

// Harvest is an open game for three rivals. In each round every seat picks from 1 to 3
// apples, and the seats are ranked by their apples.
//
// The view is {"apples": [...]}, by seat. An agent that always picks more than another
// finishes ahead of it, whatever its seat.
type Harvest struct{}

// Info implements game.Kind.
func (Harvest) Info() game.Info {
	return game.Info{
		Name:        "harvest",
		Summary:     "Three rivals pick apples.",
		Revision:    1,
		Seats:       harvestSeats,
		Mode:        game.Versus,
		Open:        true,
		MoveSeconds: 5,
		Metrics:     []game.Metric{{Name: "apples", Noun: game.Noun{One: "apple", Many: "apples"}}},
		Settings:    []string{"rounds"},
		Scenario:    game.Noun{One: "scenario", Many: "scenarios"},
		Turn:        game.Noun{One: "turn", Many: "turns"},
		Endings:     map[string]string{"last_round": "on apples"},
	}
}

// Plan implements game.Kind.
func (h Harvest) Plan(request game.Request) ([]game.Plan, error) { return planRounds(h, request) }

// SetUp implements game.Kind.
func (Harvest) SetUp(scenario game.Scenario, random game.Randomness) *matchv1.Spec {
	return game.CustomSpec(scenario, random)
}

// Inspect implements game.Kind.
func (Harvest) Inspect(spec *matchv1.Spec) error { return checkRounds(spec) }

// Describe implements game.Kind.
func (Harvest) Describe(spec *matchv1.Spec) game.Facts {
	return game.Facts{Scenario: spec.GetCustom().GetScenario(), MaxTurns: harvestSeats * roundsOf(spec)}
}

// Start implements game.Kind.
func (h Harvest) Start(_ context.Context, spec *matchv1.Spec) (game.Instance, error) {
	if err := checkRounds(spec); err != nil {
		return nil, err
	}
	return &harvestMatch{turnTaking{info: h.Info(), setup: spec.GetCustom(), turns: harvestSeats * roundsOf(spec)}}, nil
}

type harvestMatch struct{ turnTaking }

func legalPicks() []int { return []int{1, 2, 3} }

// apples returns what each seat has picked so far.
func (m *harvestMatch) apples() []float64 {
	apples := make([]float64, harvestSeats)
	for turn, picked := range m.moves {
		apples[turn%harvestSeats] += float64(picked)
	}
	return apples
}

func (m *harvestMatch) Observe(observation *agentv1.Observation) {
	var apples []any
	for _, count := range m.apples() {
		apples = append(apples, count)
	}
	show(observation, map[string]any{"apples": apples}, legalPicks())
}

func (m *harvestMatch) Apply(action *agentv1.Action) error { return m.play(action, legalPicks()) }

func (m *harvestMatch) Result(failed []bool) *matchv1.Result {
	result := m.newResult(failed)
	apples := m.apples()
	for _, count := range apples {
		result.Seats = append(result.Seats, &matchv1.SeatResult{Metrics: map[string]float64{"apples": count}})
	}
	protocol.Rank(result, apples, failed)
	return result
}
