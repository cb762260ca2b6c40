package game

import (
	"encoding/json"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// This file helps a game that has no messages of its own in the protocol, and so uses
// the custom arms: its settings, views and moves are JSON values.

// CustomScenario returns the scenario of a set-up that has no seed and no secret.
func CustomScenario(setup *matchv1.CustomSetup) Scenario {
	// JSON with sorted keys is the same in every release, which protobuf's bytes need not be.
	settings, _ := json.Marshal(setup.GetSettings().AsMap()) // a Struct always fits in JSON
	return Scenario{Spec: &matchv1.Spec{Setup: &matchv1.Spec_Custom{Custom: setup}}, Identity: string(settings)}
}

// CustomSpec is Kind.SetUp for a scenario from CustomScenario.
func CustomSpec(scenario Scenario, random Randomness) *matchv1.Spec {
	spec := proto.CloneOf(scenario.Spec)
	spec.GetCustom().Seed = random.Seed
	spec.GetCustom().Secret = random.Secret
	return spec
}

// Rank sets a result's winner, and each seat's rank and outcome, from the seats' scores.
// A higher score is better, and a seat that failed comes after all that did not.
// Several seats in first place draw.
func Rank(result *matchv1.Result, scores []float64, failed []bool) {
	beats := func(a, b int) bool { return !failed[a] && (failed[b] || scores[a] > scores[b]) }
	var leaders []int
	for i, seat := range result.GetSeats() {
		seat.Rank = 1
		seat.Outcome = referee.OutcomeLoss
		for other := range scores {
			if beats(other, i) {
				seat.Rank++
			}
		}
		if seat.GetRank() == 1 && !failed[i] {
			seat.Outcome = referee.OutcomeDraw
			leaders = append(leaders, i)
		}
	}
	if len(leaders) == 1 {
		result.Winner = uint32(leaders[0] + 1)
		result.GetSeats()[leaders[0]].Outcome = referee.OutcomeWin
	}
}
