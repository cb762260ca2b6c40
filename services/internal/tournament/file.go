package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/atlas"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/span"
	"github.com/palestra-arena/palestra/services/internal/yamlfile"
)

// settings are the keys of a tournament file.
type settings struct {
	Name   string          `yaml:"name"`
	Game   string          `yaml:"game"`
	Format string          `yaml:"format"`
	Agents agentList       `yaml:"agents"`
	Clock  yamlfile.Clock  `yaml:",inline"`
	Limits yamlfile.Limits `yaml:"limits"`
	Wait   span.Span       `yaml:"wait"`

	Games       *uint32 `yaml:"games"`
	Seed        uint32  `yaml:"seed"`
	Rounds      uint32  `yaml:"rounds"`
	Challengers uint32  `yaml:"challengers"`

	Maps  []mapEntry `yaml:"maps"`
	Seeds seedList   `yaml:"seeds"`
	Rules string     `yaml:"rules"`
	Steps uint32     `yaml:"steps"`
}

// mapEntry is a map's name or path, or else a recipe for the generator.
type mapEntry struct {
	nameOrPath string

	Style string  `yaml:"style"`
	Size  int     `yaml:"size"`
	Seed  *uint32 `yaml:"seed"`
}

func (m *mapEntry) UnmarshalText(text []byte) error {
	m.nameOrPath = string(text)
	return nil
}

func (m mapEntry) recipe() (recipe atlas.Recipe, seed uint32) {
	recipe.Style = cmp.Or(strings.ToLower(m.Style), atlas.DefaultStyle)
	recipe.Size = cmp.Or(m.Size, atlas.DefaultSize)
	return recipe, *cmp.Or(m.Seed, new(uint32(1)))
}

// outline returns the entry's map. A large map takes seconds to generate, so for a recipe
// it returns a blank map of the same name and size.
func (m mapEntry) outline(dir string) (atlas.Map, error) {
	if m.nameOrPath != "" {
		return atlas.LoadFrom(dir, fromWindows(m.nameOrPath))
	}
	recipe, seed := m.recipe()
	if err := recipe.Check(); err != nil {
		return atlas.Map{}, err
	}
	blankRow := strings.Repeat(" ", recipe.Size)
	return atlas.Map{Name: recipe.NameFor(seed), Rows: slices.Repeat([]string{blankRow}, recipe.Size)}, nil
}

// seedList refuses a lone number, which could be a seed or a count of seeds.
type seedList []uint32

func (*seedList) UnmarshalText(text []byte) error {
	n := "N"
	if _, err := strconv.ParseUint(string(text), 10, 32); err == nil {
		n = string(text)
	}
	return fmt.Errorf(`write a list, as in [1, 2, 3]; or, for %s seeds, "games: %[1]s"`, n)
}

// reader turns a file's settings into a definition.
type reader struct {
	settings
	file       *yamlfile.File
	dir        string
	definition *refereev1.TournamentDefinition
	origins    []int // each entrant's place in the file's list
	warnings   []string
}

// Read returns the valid definition in a tournament file, with its defaults filled
// in, its maps read and its paths made absolute.
func Read(path string) (d *refereev1.TournamentDefinition, warnings []string, err error) {
	r := reader{settings: settings{
		Name: plain.Line(stem(path), maxNameBytes), Seed: 1, Wait: span.Span(5 * time.Minute),
	}}
	if r.file, err = yamlfile.Read(path, &r.settings); err != nil {
		return nil, nil, err
	}
	if r.dir, err = filepath.Abs(filepath.Dir(path)); err != nil {
		return nil, nil, err
	}
	err = r.define()
	if m, ok := errors.AsType[*mistake](err); ok {
		return nil, nil, r.file.Errorf(r.keyOf(m), "%w", m)
	} else if err != nil {
		return nil, nil, err
	}
	return r.definition, r.warnings, nil
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func (r *reader) keyOf(m *mistake) string {
	switch {
	case m.index < 0:
		return m.key
	case m.key == "agents":
		return fmt.Sprintf("agents[%d]", r.origins[m.index])
	}
	return fmt.Sprintf("%s[%d]", m.key, m.index)
}

func (r *reader) define() error {
	r.Game, r.Format, r.Rules = strings.ToLower(r.Game), strings.ToLower(r.Format), strings.ToLower(r.Rules)
	if r.Game == "" {
		return wrong("game", `the file must name its game, as in "game: %s" or "game: %s"`, games.Knights, games.Belkan)
	}
	game, err := games.Named(r.Game)
	if err != nil {
		return wrong("game", "%v", err)
	}
	r.definition = &refereev1.TournamentDefinition{
		Name: r.Name, Game: r.Game, Format: r.Format, Clock: r.Clock.Apply(game.Clock()), WaitSeconds: r.Wait.Seconds(),
		Rounds: r.Rounds, Challengers: r.Challengers, Seeds: r.Seeds, Ruleset: r.Rules, Steps: r.Steps, Limits: r.Limits.Proto(),
	}
	for i, entry := range r.Agents {
		entrants, err := entry.entrants(r.dir)
		if err != nil {
			return r.file.Errorf(fmt.Sprintf("agents[%d]", i), "%w", err)
		}
		for _, entrant := range entrants {
			r.definition.Entrants, r.origins = append(r.definition.Entrants, entrant), append(r.origins, i)
		}
		if len(r.origins) > MaxEntrants {
			return wrong("agents", "there are more than %d agents", MaxEntrants)
		}
	}
	if r.Game != games.Belkan {
		r.fillInKnights()
	} else if err := r.fillInBelkan(); err != nil {
		return err
	}
	if err := r.loadMaps(); err != nil {
		return err
	}
	if err := checkOutline(r.definition); err != nil {
		return err
	}
	if err := r.generateMaps(); err != nil {
		return err
	}
	return checkWorlds(r.definition)
}

func (r *reader) fillInKnights() {
	d := r.definition
	d.Format, d.Games, d.Seed = cmp.Or(r.Format, RoundRobin), *cmp.Or(r.Games, new(uint32(2))), r.Seed
	if n := uint32(len(d.GetEntrants())); d.GetFormat() == Swiss && !r.file.Has("rounds") {
		// Enough to find a winner, and two more to sort the rest.
		d.Rounds = min(uint32(bits.Len32(n-1))+2, mostRounds(n))
	}
	if d.GetFormat() == Gauntlet && !r.file.Has("challengers") {
		d.Challengers = 1
	}
	if d.GetGames()%2 == 1 {
		r.warnings = append(r.warnings, "with an odd number of games, the last opening of each meeting is played from one side only")
	}
}

func (r *reader) fillInBelkan() error {
	d := r.definition
	d.Format, d.Ruleset = cmp.Or(r.Format, Maps), cmp.Or(r.Rules, string(belkan.Missions))
	if !r.file.Has("steps") {
		d.Steps = belkan.Steps
	}
	if !r.file.Has("maps") {
		r.Maps = []mapEntry{{nameOrPath: atlas.Default}}
	}
	if r.file.Has("seeds") {
		if r.Games != nil || r.file.Has("seed") {
			return wrong("seeds", "give either seeds, or games and seed")
		}
		return nil
	}
	count := *cmp.Or(r.Games, new(uint32(1)))
	if err := inRange("games", count, maxSeeds); err != nil {
		return err
	}
	for i := range count {
		d.Seeds = append(d.Seeds, r.Seed+i)
	}
	return nil
}

func (r *reader) loadMaps() error {
	if len(r.Maps) > maxMaps {
		return inRange("maps", len(r.Maps), maxMaps)
	}
	cells := 0
	for i, entry := range r.Maps {
		terrain, err := entry.outline(r.dir)
		if err != nil {
			return wrongItem("maps", i, "%v", err)
		}
		if cells += len(terrain.Rows) * len(terrain.Rows[0]); cells > maxDefinitionBytes {
			return wrongItem("maps", i, "the maps have more than %d cells in all", maxDefinitionBytes)
		}
		for _, warning := range terrain.Warnings {
			r.warnings = append(r.warnings, terrain.Name+": "+warning)
		}
		r.definition.Maps = append(r.definition.Maps, &refereev1.TournamentMap{Name: terrain.Name, Rows: terrain.Rows})
	}
	return nil
}

// generateMaps fills in the maps that loadMaps left blank.
func (r *reader) generateMaps() error {
	for i, entry := range r.Maps {
		if entry.nameOrPath != "" {
			continue
		}
		recipe, seed := entry.recipe()
		terrain, err := recipe.FromSeed(seed)
		if err != nil {
			return wrongItem("maps", i, "%v", err)
		}
		r.definition.Maps[i].Rows = terrain.Rows
	}
	return nil
}
