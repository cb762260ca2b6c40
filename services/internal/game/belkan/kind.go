// Package belkan is all that Palestra knows of Belkan's worlds above their rules, which
// are in referee/belkan.
package belkan

import (
	"context"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// The names of the metrics.
const (
	mapPercent = "map_percent"
	missions   = "missions"
	deaths     = "deaths"
)

// Kind is Belkan.
type Kind struct{}

// Info implements game.Kind.
func (Kind) Info() game.Info {
	return game.Info{
		Name:        belkangame.Name,
		Summary:     "One agent maps an unknown world, and carries gifts to its kings.",
		Revision:    new(belkangame.Game).Revision(),
		Seats:       1,
		Mode:        game.Team,
		BankSeconds: 300,
		Metrics: []game.Metric{
			{Name: mapPercent, Noun: game.Noun{One: "map", Many: "maps"}, Percent: true},
			{Name: missions, Noun: game.Noun{One: "mission", Many: "missions"}},
			{Name: deaths, Noun: game.Noun{One: "death", Many: "deaths"}, LowerIsBetter: true},
		},
		Settings:     []string{"maps", "rules", "steps"},
		Scenario:     game.Noun{One: "map", Many: "maps"},
		Turn:         game.Noun{One: "step", Many: "steps"},
		Deaths:       deathWords(),
		SampleAgents: []string{"random", "reactive", "astar", "master"},
	}
}

// Scenario returns the scenario of one map, given as its rows of terrain letters.
func Scenario(mapName string, mapRows []string, ruleset rules.Ruleset, steps uint32) game.Scenario {
	setup := &matchv1.BelkanSetup{Ruleset: string(ruleset), MapName: mapName, MapRows: mapRows, Steps: steps}
	return game.Scenario{Spec: specWith(setup), Identity: strings.Join(mapRows, "/")}
}

func specWith(setup *matchv1.BelkanSetup) *matchv1.Spec {
	return &matchv1.Spec{Setup: &matchv1.Spec_Belkan{Belkan: setup}}
}

// SetUp implements game.Kind. The spec shares the scenario's map rows.
func (Kind) SetUp(scenario game.Scenario, random game.Randomness) *matchv1.Spec {
	world := scenario.Spec.GetBelkan()
	setup := &matchv1.BelkanSetup{
		Ruleset: world.GetRuleset(),
		MapName: world.GetMapName(),
		MapRows: world.GetMapRows(),
		Steps:   world.GetSteps(),
	}
	if random.Secret != "" {
		setup.Dice = &matchv1.BelkanSetup_SecretKey{SecretKey: random.Secret}
	} else {
		setup.Dice = &matchv1.BelkanSetup_CourseSeed{CourseSeed: random.Seed}
	}
	return specWith(setup)
}

// Inspect implements game.Kind.
func (Kind) Inspect(spec *matchv1.Spec) error {
	_, err := belkangame.New(spec.GetBelkan())
	return err
}

// Describe implements game.Kind.
func (Kind) Describe(spec *matchv1.Spec) game.Facts {
	setup := spec.GetBelkan()
	return factsOf(setup.GetMapName(), rules.Ruleset(setup.GetRuleset()), setup.GetSteps())
}

func factsOf(mapName string, ruleset rules.Ruleset, steps uint32) game.Facts {
	facts := game.Facts{Scenario: mapName, Rules: string(ruleset), MaxTurns: int(steps)}
	if ruleset == rules.Missions {
		// These are the weights of the course's own mark.
		facts.Weights = map[string]float64{mapPercent: 0.6, missions: 0.4}
	} else {
		facts.Unused = []string{missions}
	}
	return facts
}

// Start implements game.Kind.
func (Kind) Start(_ context.Context, spec *matchv1.Spec) (game.Instance, error) {
	state, err := belkangame.New(spec.GetBelkan())
	if err != nil {
		return nil, err
	}
	return instance{state}, nil
}

// instance is one Belkan match.
type instance struct{ *belkangame.Game }

// Close implements game.Instance. The match holds only memory.
func (instance) Close() {}
