package game

import (
	"encoding/json"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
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
