package flags

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// Scenario returns the one scenario that some settings of the form KEY=VALUE describe.
func Scenario(c *console.Console, kind game.Kind, assignments []string) (game.Scenario, error) {
	settings, err := parseSettings(assignments)
	if err != nil {
		return game.Scenario{}, err
	}
	plans, err := game.PlanFor(kind, game.Request{
		Settings:     settings,
		Folder:       game.LocalFolder(""),
		MaxScenarios: 1,
		Warn:         func(_, format string, args ...any) { c.Say("warning: "+format, args...) },
	})
	if err != nil {
		return game.Scenario{}, err
	}
	return plans[0].Build()
}

// parseSettings reads assignments of the form KEY=VALUE.
func parseSettings(assignments []string) (*yamlfile.Section, error) {
	settings := new(yamlfile.Section)
	for _, assignment := range assignments {
		key, value, found := strings.Cut(assignment, "=")
		key = strings.TrimSpace(key)
		value = strings.TrimSpace(value)
		switch {
		case !found || key == "":
			return nil, fmt.Errorf("--set takes KEY=VALUE, not %.40q", assignment)
		case value == "":
			return nil, fmt.Errorf("the setting %.40q has no value", key)
		case settings.Has(key):
			return nil, fmt.Errorf("the setting %.40q is given twice", key)
		}
		settings.AddText(key, value)
	}
	return settings, nil
}
