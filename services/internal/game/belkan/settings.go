package belkan

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

// maxCellsInEntry bounds the maps that one entry of the list may generate.
const maxCellsInEntry = 10_000_000

// settings are Belkan's keys in a tournament or an assignment.
type settings struct {
	Maps  []mapEntry `yaml:"maps"`
	Rules string     `yaml:"rules"`
	Steps uint32     `yaml:"steps"`
}

// mapEntry is a recipe for some generated maps. Its short form is the name of a built-in
// map or the path of a file.
type mapEntry struct {
	Style string  `yaml:"style"`
	Size  int     `yaml:"size"`
	Seed  *uint32 `yaml:"seed"`
	Count *int    `yaml:"count"`

	nameOrPath string
}

// UnmarshalText reads the short form.
func (m *mapEntry) UnmarshalText(text []byte) error {
	m.nameOrPath = string(text)
	return nil
}

// Plan implements game.Kind. It plans a scenario for each map.
func (Kind) Plan(request game.Request) ([]game.Plan, error) {
	written := settings{Steps: rules.Steps}
	if err := request.Settings.Decode(&written); err != nil {
		return nil, err
	}
	ruleset := rules.Ruleset(cmp.Or(strings.ToLower(written.Rules), string(rules.Missions)))
	p := &planner{Request: request, ruleset: ruleset, steps: written.Steps}
	switch {
	case ruleset != rules.Missions && ruleset != rules.Mapping:
		return nil, p.Settings.Errorf(
			"rules",
			"the rules must be %s or %s, not %.40q",
			rules.Missions,
			rules.Mapping,
			ruleset,
		)
	case p.steps < 1 || p.steps > belkangame.MaxSteps:
		return nil, p.Settings.Errorf(
			"steps",
			"the number of steps must be from 1 to %d, not %d",
			belkangame.MaxSteps,
			p.steps,
		)
	case len(written.Maps) == 0 && (p.Graded || p.Settings.Has("maps")):
		return nil, p.Settings.Errorf("maps", "name the maps, as in `maps: [%s]`", maps.Default)
	case len(written.Maps) == 0:
		written.Maps = []mapEntry{{nameOrPath: maps.Default}}
	}

	for i, entry := range written.Maps {
		key := fmt.Sprintf("maps[%d]", i)
		if err := p.addEntry(key, entry); err != nil {
			return nil, err
		}
		if len(p.plans) > p.MaxScenarios {
			return nil, p.Settings.Errorf(key, "the number of maps must be from 1 to %d", p.MaxScenarios)
		}
		if p.MaxBytes > 0 && p.cells > p.MaxBytes {
			return nil, p.Settings.Errorf(key, "the maps have more than %d cells in all", p.MaxBytes)
		}
	}
	return p.plans, nil
}

// planner collects the plans of one request.
type planner struct {
	game.Request
	ruleset rules.Ruleset
	steps   uint32

	plans []game.Plan
	cells int
}

func (p *planner) addEntry(key string, entry mapEntry) error {
	if entry.nameOrPath == "" {
		return p.addGenerated(key, entry)
	}
	var builtinNames []string
	for _, builtin := range maps.Builtins() {
		if builtin.Name == entry.nameOrPath {
			p.addBuiltin(key, builtin)
			return nil
		}
		builtinNames = append(builtinNames, builtin.Name)
	}
	err := p.addFile(key, entry.nameOrPath)
	if missing, ok := errors.AsType[*game.MissingFile](err); ok {
		const format = "there is no map file %s, and the built-in maps are %s"
		err = fmt.Errorf(format, missing.Description, strings.Join(builtinNames, ", "))
	}
	if err != nil {
		return p.Settings.Errorf(key, "%w", err)
	}
	return nil
}

func (p *planner) addBuiltin(key string, builtin maps.Builtin) {
	if p.Secret != nil {
		p.Warn(key, "%s is built in, so students can see it: only its random seed is hidden", builtin.Name)
	}
	p.add(key, builtin.Name, builtin.Size, builtin.Size, func() (maps.Map, error) { return builtin.Map(), nil })
}

func (p *planner) addFile(key, written string) error {
	path, text, err := p.Folder.Read(key, written, maps.MaxFileBytes)
	if err != nil {
		return err
	}
	terrain, err := maps.Parse(path, text)
	if err != nil {
		return err
	}
	for _, warning := range terrain.Warnings {
		p.Warn(key, "%s: %s", terrain.Name, warning)
	}
	p.add(key, terrain.Name, len(terrain.Rows), len(terrain.Rows[0]), func() (maps.Map, error) { return terrain, nil })
	return nil
}

func (p *planner) addGenerated(key string, entry mapEntry) error {
	recipe := maps.Recipe{Style: cmp.Or(strings.ToLower(entry.Style), maps.DefaultStyle), Size: entry.Size}
	if recipe.Size == 0 && !p.Graded {
		recipe.Size = maps.DefaultSize
	}
	if err := recipe.Check(); err != nil {
		return p.Settings.Errorf(key, "%w", err)
	}
	count := *cmp.Or(entry.Count, new(1))
	maxCount := min(p.MaxScenarios, maxCellsInEntry/(recipe.Size*recipe.Size))
	if count < 1 || count > maxCount {
		return p.Settings.Errorf(key+".count", "the count of maps of this size must be from 1 to %d", maxCount)
	}

	firstSeed := *cmp.Or(entry.Seed, new(uint32(1)))
	for i := range uint32(count) {
		seed := firstSeed + i
		name := recipe.NameFor(seed)
		draw := func() (maps.Map, error) { return recipe.FromSeed(seed) }
		if p.Secret != nil {
			name = fmt.Sprint(recipe.Name(), "-hidden-", seed)
			draw = func() (maps.Map, error) { return recipe.FromKey(p.Secret.Key("map", fmt.Sprint(seed))) }
		}
		p.add(key, name, recipe.Size, recipe.Size, draw)
	}
	return nil
}

// add plans the scenario of a map, which draw will make.
func (p *planner) add(key, name string, rows, columns int, draw func() (maps.Map, error)) {
	const bytesAroundRow = 3 // its tag and its length
	p.cells += rows * columns
	p.plans = append(p.plans, game.Plan{
		Facts: factsOf(name, p.ruleset, p.steps),
		Key:   key,
		Bytes: rows * (columns + bytesAroundRow),
		Build: func() (game.Scenario, error) {
			terrain, err := draw()
			return Scenario(name, terrain.Rows, p.ruleset, p.steps), err
		},
	})
}
