package playcmd

import (
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// shortForms are flags that stand for --set with one of Belkan's settings. The tag
// `setting` names it, and hides the flag from the help of a game that lacks it.
type shortForms struct {
	Maps  []string `name:"map" sep:"none" setting:"maps" placeholder:"NAME|FILE" help:"A built-in map or a map file. A series takes several in turn. Default: ${default_map}."`
	Rules *string  `setting:"rules" placeholder:"RULES" help:"missions or mapping. Default: missions."`
	Steps *string  `setting:"steps" placeholder:"N" help:"The length of a match. Default: ${default_steps}."`
}

// assignments returns the flags that were given besides --map, as the KEY=VALUE that --set takes.
func (f shortForms) assignments() []string {
	var assignments []string
	add := func(key string, value *string) {
		if value != nil {
			assignments = append(assignments, key+"="+*value)
		}
	}
	add("rules", f.Rules)
	add("steps", f.Steps)
	return assignments
}

// scenarios returns one scenario for each --map, or else the one that the other settings give.
func (g *gameCommand) scenarios(c *console.Console) ([]game.Scenario, error) {
	settings := slices.Concat(g.Set, g.assignments())
	if len(g.Maps) == 0 {
		scenario, err := flags.Scenario(c, g.kind, settings)
		return []game.Scenario{scenario}, err
	}
	if info := g.kind.Info(); !info.HasSetting("maps") {
		const format = "%s takes no --map: give its settings with --set, and `palestra play %[1]s --help` lists them"
		return nil, console.BadInput(fmt.Errorf(format, info.Name))
	}
	var scenarios []game.Scenario
	for _, name := range g.Maps {
		scenario, err := flags.Scenario(c, g.kind, append(slices.Clip(settings), "maps="+name))
		if err != nil {
			return nil, err
		}
		scenarios = append(scenarios, scenario)
	}
	return scenarios, nil
}
