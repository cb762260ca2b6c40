package belkan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

// Complete implements game.Completer. A set-up without rows has the built-in map of its name.
func (Kind) Complete(spec *matchv1.Spec, seed uint32) error {
	setup := spec.GetBelkan()
	if setup == nil {
		return errors.New(`write the set-up as "belkan": {}`)
	}
	setup.Ruleset = cmp.Or(setup.GetRuleset(), string(rules.Missions))
	setup.Steps = cmp.Or(setup.GetSteps(), rules.Steps)
	if setup.GetDice() == nil {
		setup.Dice = &matchv1.BelkanSetup_CourseSeed{CourseSeed: seed}
	}
	if len(setup.GetMapRows()) > 0 {
		return nil
	}
	setup.MapName = cmp.Or(setup.GetMapName(), maps.Default)
	builtins := maps.Builtins()
	var names []string
	for _, builtin := range builtins {
		names = append(names, builtin.Name)
	}
	i := slices.Index(names, setup.GetMapName())
	if i < 0 {
		const format = "there is no built-in map %.40q: give map_rows, or one of %s"
		return fmt.Errorf(format, setup.GetMapName(), strings.Join(names, ", "))
	}
	setup.MapRows = builtins[i].Map().Rows
	return nil
}
