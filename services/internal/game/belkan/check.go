package belkan

import (
	"context"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/author/agentcheck"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

// Situations implements agentcheck.SituationGame. An agent plays the first steps of a match
// with missions, on the default map.
func (k Kind) Situations() ([]agentcheck.Situation, error) {
	terrain, err := maps.Load(maps.Default)
	if err != nil {
		return nil, err
	}
	scenario := Scenario(terrain.Name, terrain.Rows, rules.Missions, rules.Steps)
	world, err := k.Start(context.Background(), k.SetUp(scenario, game.Randomness{Seed: 1}))
	if err != nil {
		return nil, err
	}
	bank := k.Info().BankSeconds
	return []agentcheck.Situation{{
		Game:         world,
		Seat:         1,
		Turns:        300,
		Clock:        &agentv1.TimeControl{BankSeconds: bank},
		RejectedTurn: 2,
		TurnSeconds:  bank / rules.Steps,
		ExampleMove:  `"belkan":{"action":"forward"}`,
	}}, nil
}
