package game

import (
	"cmp"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/services/internal/yamlfile"
)

// PlanFor returns a game's plans for a request, once it has checked that the game has
// every one of the request's settings.
func PlanFor(kind Kind, request Request) ([]Plan, error) {
	info := kind.Info()
	for _, name := range request.Settings.Names() {
		if !info.HasSetting(name) {
			return nil, request.Settings.Errorf(name, "%.40s is not a setting of %s%s", name, info.Name, settingsHint(info))
		}
	}
	return kind.Plan(request)
}

func settingsHint(info Info) string {
	if len(info.Settings) == 0 {
		return ", which has none: remove it"
	}
	return ": use " + english.WordSeries(info.Settings, "or")
}

// Build builds a plan's scenario, and checks that it can be played with some randomness.
// Its errors name the place of the setting that asked for it.
func Build(kind Kind, plan Plan, settings Settings, random Randomness) (Scenario, error) {
	scenario, err := plan.Build()
	if err == nil {
		err = CheckScenario(kind, scenario, random)
	}
	if err != nil {
		return Scenario{}, settings.Errorf(plan.Key, "%w", err)
	}
	return scenario, nil
}

// CheckScenario returns an error, which names the scenario, if it cannot be played with
// some randomness.
func CheckScenario(kind Kind, scenario Scenario, random Randomness) error {
	err := kind.Inspect(kind.SetUp(scenario, random))
	if err == nil {
		return nil
	}
	name := cmp.Or(kind.Describe(scenario.Spec).Scenario, kind.Info().Name)
	return fmt.Errorf("the %s %q cannot be played: %w", kind.Info().Scenario.One, name, err)
}

// DefaultScenario returns the first scenario that a game has when no setting is given.
func DefaultScenario(kind Kind) (Scenario, error) {
	request := Request{Settings: new(yamlfile.Section), MaxScenarios: 1, Warn: func(string, string, ...any) {}}
	plans, err := kind.Plan(request)
	if err != nil {
		return Scenario{}, err
	}
	return plans[0].Build()
}
