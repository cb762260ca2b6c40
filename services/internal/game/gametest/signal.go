package gametest

import (
	"context"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Signal is a game for a team of two, with hidden state. In each round seat 1 is shown a
// digit and sends any digit. Seat 2 is shown what was sent, and guesses the first.
//
// Both views are {"digit": N}, so an agent that repeats what it is shown scores every round.
type Signal struct{}

// Info implements game.Kind.
func (Signal) Info() game.Info {
	return game.Info{
		Name:        "signal",
		Summary:     "One seat passes a digit to the other.",
		Revision:    1,
		Seats:       2,
		Mode:        game.Team,
		MoveSeconds: 5,
		Metrics: []game.Metric{
			{Name: "hits", Noun: game.Noun{One: "hit", Many: "hits"}},
			{Name: "misses", Noun: game.Noun{One: "miss", Many: "misses"}, LowerIsBetter: true},
		},
		Settings: []string{"rounds"},
		Scenario: game.Noun{One: "scenario", Many: "scenarios"},
		Turn:     game.Noun{One: "turn", Many: "turns"},
	}
}

// Plan implements game.Kind.
func (s Signal) Plan(request game.Request) ([]game.Plan, error) { return planRounds(s, request) }

// SetUp implements game.Kind.
func (Signal) SetUp(scenario game.Scenario, random game.Randomness) *matchv1.Spec {
	return game.CustomSpec(scenario, random)
}

// Inspect implements game.Kind.
func (Signal) Inspect(spec *matchv1.Spec) error { return checkRounds(spec) }

// Describe implements game.Kind.
func (Signal) Describe(spec *matchv1.Spec) game.Facts {
	return game.Facts{Scenario: spec.GetCustom().GetScenario(), MaxTurns: 2 * roundsOf(spec)}
}

// Start implements game.Kind.
func (s Signal) Start(_ context.Context, spec *matchv1.Spec) (game.Instance, error) {
	if err := checkRounds(spec); err != nil {
		return nil, err
	}
	return &signalMatch{
		turnTaking: turnTaking{info: s.Info(), setup: spec.GetCustom(), turns: 2 * roundsOf(spec)},
		digits:     drawDigits(spec, roundsOf(spec)),
	}, nil
}

type signalMatch struct {
	turnTaking
	digits []int // one for each round
}

func allDigits() []int { return []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9} }

func (m *signalMatch) Observe(observation *agentv1.Observation) {
	shown := m.digits[len(m.moves)/2]
	if m.ToAct() == 2 {
		shown = m.moves[len(m.moves)-1]
	}
	show(observation, map[string]any{"digit": shown}, allDigits())
}

func (m *signalMatch) Apply(action *agentv1.Action) error { return m.play(action, allDigits()) }

func (m *signalMatch) Result(failed []bool) *matchv1.Result {
	var hits, misses float64
	for round := range len(m.moves) / 2 {
		if guess := m.moves[2*round+1]; guess == m.digits[round] {
			hits++
		} else {
			misses++
		}
	}
	result := m.newResult(failed)
	for range failed {
		metrics := map[string]float64{"hits": hits, "misses": misses}
		result.Seats = append(result.Seats, &matchv1.SeatResult{Outcome: referee.OutcomeNone, Metrics: metrics})
	}
	return result
}
