package belkan

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// StoreScenarios implements game.TournamentFields. The scenarios of one request differ
// only in their maps.
func (Kind) StoreScenarios(definition *refereev1.TournamentDefinition, scenarios []game.Scenario) {
	for _, scenario := range scenarios {
		setup := scenario.Spec.GetBelkan()
		definition.Ruleset = setup.GetRuleset()
		definition.Steps = setup.GetSteps()
		terrain := &refereev1.TournamentMap{Name: setup.GetMapName(), Rows: setup.GetMapRows()}
		definition.Maps = append(definition.Maps, terrain)
	}
}

// LoadScenarios implements game.TournamentFields.
func (Kind) LoadScenarios(definition *refereev1.TournamentDefinition) []game.Scenario {
	scenarios := make([]game.Scenario, len(definition.GetMaps()))
	for i, terrain := range definition.GetMaps() {
		scenarios[i].Spec = specWith(&matchv1.BelkanSetup{
			Ruleset: definition.GetRuleset(),
			MapName: terrain.GetName(),
			MapRows: terrain.GetRows(),
			Steps:   definition.GetSteps(),
		})
	}
	return scenarios
}
