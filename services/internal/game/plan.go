package game

import (
	"cmp"
	"fmt"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
)

// PlanFor returns a game's plans for a request, once it has checked that the game has
// every one of the request's settings.
func PlanFor(kind Kind, request Request) ([]Plan, error) {
	info := kind.Info()
	for _, name := range request.Settings.Names() {
		if !info.HasSetting(name) {
			return nil, request.Settings.Errorf(
				name,
				"%.40s is not a setting of %s%s",
				name,
				info.Name,
				settingsHint(info),
			)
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

// CheckSetUp is Kind.Inspect with an error that names the spec's scenario.
func CheckSetUp(kind Kind, spec *matchv1.Spec) error {
	err := kind.Inspect(spec)
	if err == nil {
		return nil
	}
	name := cmp.Or(kind.Describe(spec).Scenario, kind.Info().Name)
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
