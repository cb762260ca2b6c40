package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/environment"
)

const defaultWait = 5 * time.Minute

// fileKeys are the keys of a tournament file.
type fileKeys struct {
	Name   string          `yaml:"name"`
	Game   string          `yaml:"game"`
	Seats  int             `yaml:"seats"`
	Format string          `yaml:"format"`
	Agents agentList       `yaml:"agents"`
	Clock  yamlfile.Clock  `yaml:",inline"`
	Limits yamlfile.Limits `yaml:"limits"`
	Wait   span.Span       `yaml:"wait"`

	Environment environment.Keys `yaml:"environment"`

	Games       *uint32  `yaml:"games"`
	Seed        uint32   `yaml:"seed"`
	Seeds       seedList `yaml:"seeds"`
	Rounds      uint32   `yaml:"rounds"`
	Challengers uint32   `yaml:"challengers"`

	// The game reads these. The last three may also be written under settings.
	Settings yamlfile.Deferred `yaml:"settings"`
	Maps     yamlfile.Deferred `yaml:"maps"`
	Rules    yamlfile.Deferred `yaml:"rules"`
	Steps    yamlfile.Deferred `yaml:"steps"`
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

// reader turns a file's keys into a definition.
type reader struct {
	keys fileKeys
	file *yamlfile.File
	dir  string

	kind     game.Kind
	settings *yamlfile.Section // the game's own
	plans    []game.Plan

	definition *refereev1.TournamentDefinition
	origins    []int // each entrant's place in the file's list
	warnings   []string
	supplies   environment.Supplies
}

// File is a tournament file that has been read.
type File struct {
	// Definition is valid. Its defaults are filled in, its scenarios are built, and its paths are absolute.
	Definition *refereev1.TournamentDefinition
	// GameFiles are the files of its game and of the game's agents, if that is a folder, and those
	// that its environment supplies.
	GameFiles []*bundle.Bundle
	Warnings  []string
}

// Read reads a tournament file. If its game is a service, it asks that to describe itself.
func Read(ctx context.Context, games game.Catalog, path string) (_ File, err error) {
	r := reader{keys: fileKeys{Name: plain.Line(stem(path), maxNameBytes), Seed: 1, Wait: span.Span(defaultWait)}}
	r.file, err = yamlfile.Read(path, &r.keys)
	if err != nil {
		return File{}, err
	}
	r.dir, err = filepath.Abs(filepath.Dir(path))
	if err != nil {
		return File{}, err
	}
	if err := r.findGame(ctx, games); err != nil {
		return File{}, err
	}
	steps := []func() error{r.readEnvironment, r.readEntrants, r.readFormat, r.planScenarios, r.buildScenarios}
	for _, step := range steps {
		if err := step(); err != nil {
			return File{}, r.withPlace(err)
		}
	}
	read := File{Definition: r.definition, Warnings: r.warnings}
	if own, ok := r.kind.(*external.Kind); ok {
		read.GameFiles = own.Bundles()
	}
	if r.supplies.Bundle != nil {
		read.GameFiles = append(read.GameFiles, r.supplies.Bundle)
	}
	return read, nil
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// withPlace adds to a *mistake the place in the file that caused it.
func (r *reader) withPlace(err error) error {
	m, ok := errors.AsType[*mistake](err)
	switch {
	case !ok:
		return err
	case m.key == scenariosKey:
		return r.settings.Errorf(r.plans[m.index].Key, "%w", m)
	case m.key == "agents" && m.index >= 0:
		return r.file.Errorf(fmt.Sprintf("agents[%d]", r.origins[m.index]), "%w", m)
	}
	return r.file.Errorf(m.key, "%w", m)
}

// findGame looks up the file's game, and begins the definition.
func (r *reader) findGame(ctx context.Context, games game.Catalog) (err error) {
	keys := r.keys
	if keys.Game == "" {
		return r.file.Errorf("game", `the file must name its game, as in "game: %s"`, games.Names()[0])
	}
	r.kind, err = external.Resolve(ctx, games, keys.Game, r.dir)
	if err != nil {
		return r.file.Errorf("game", "%w", err)
	}
	if r.file.Has("seats") {
		if r.kind, err = game.WithSeats(r.kind, keys.Seats); err != nil {
			return r.file.Errorf("seats", "%w", err)
		}
	}
	info := r.kind.Info()
	r.definition = &refereev1.TournamentDefinition{
		Name:        keys.Name,
		Game:        info.Name,
		Format:      cmp.Or(strings.ToLower(keys.Format), formatsOf(info)[0]),
		Clock:       keys.Clock.Apply(info.Clock()),
		Limits:      keys.Limits.Proto(),
		WaitSeconds: keys.Wait.Seconds(),
		Rounds:      keys.Rounds,
		Challengers: keys.Challengers,
		Seeds:       keys.Seeds,
	}
	return nil
}

func (r *reader) readEnvironment() (err error) {
	r.definition.Limits, r.supplies, err = r.keys.Environment.AddTo(r.definition.GetLimits(), r.file, os.DirFS(r.dir))
	return err
}

func (r *reader) readEntrants() error {
	for i, entry := range r.keys.Agents {
		entrants, err := entry.entrants(r.dir)
		if own, ok := r.kind.(*external.Kind); ok && err == nil {
			name, _, _ := strings.Cut(entrants[0].GetAgent(), ":")
			err = own.MissingAgents[name]
		}
		if err != nil {
			return r.file.Errorf(fmt.Sprintf("agents[%d]", i), "%w", err)
		}
		for _, entrant := range entrants {
			r.definition.Entrants = append(r.definition.Entrants, entrant)
			r.origins = append(r.origins, i)
		}
		if len(r.origins) > MaxEntrants {
			return wrong("agents", "there are more than %d agents", MaxEntrants)
		}
	}
	return nil
}

// readFormat fills in what the format needs, with its defaults.
func (r *reader) readFormat() error {
	info, d := r.kind.Info(), r.definition
	if info.Mode == game.Team {
		return r.readSeeds()
	}
	d.Games = *cmp.Or(r.keys.Games, new(uint32(info.Seats)))
	d.Seed = r.keys.Seed
	if d.GetFormat() == Swiss && !r.file.Has("rounds") {
		// This is enough to find a winner, and two more rounds sort the rest.
		entrants := len(d.GetEntrants())
		d.Rounds = uint32(min(bits.Len(uint(entrants-1))+2, MaxRounds(entrants, info.Seats)))
	}
	if d.GetFormat() == Gauntlet && !r.file.Has("challengers") {
		d.Challengers = 1
	}
	if warning := info.RotationWarning(int(d.GetGames())); warning != "" {
		r.warnings = append(r.warnings, warning)
	}
	return nil
}

// readSeeds lists a team's seeds, unless the file has done so.
func (r *reader) readSeeds() error {
	if r.file.Has("seeds") {
		if r.keys.Games != nil || r.file.Has("seed") {
			return wrong("seeds", "give either seeds, or games and seed")
		}
		return nil
	}
	count := *cmp.Or(r.keys.Games, new(uint32(1)))
	if err := inRange("games", int(count), maxSeeds); err != nil {
		return err
	}
	for i := range count {
		r.definition.Seeds = append(r.definition.Seeds, r.keys.Seed+i)
	}
	return nil
}

// planScenarios has the game read its settings, and then makes every quick check.
func (r *reader) planScenarios() (err error) {
	r.settings = r.file.Section("settings")
	for _, key := range []string{"maps", "rules", "steps"} {
		r.settings.Add(r.file, key)
	}
	if err := r.settings.AddAll(r.file, "settings"); err != nil {
		return err
	}
	r.plans, err = game.PlanFor(r.kind, game.Request{
		Settings:     r.settings,
		Folder:       game.LocalFolder(r.dir),
		MaxScenarios: maxScenarios,
		MaxBytes:     maxDefinitionBytes,
		Warn: func(_, format string, args ...any) {
			r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
		},
	})
	if err != nil {
		return err
	}

	outline := New(r.definition, r.kind, nil)
	plannedBytes := 0
	for _, plan := range r.plans {
		outline.facts = append(outline.facts, plan.Facts)
		plannedBytes += plan.Bytes
	}
	return outline.checkOutline(plannedBytes)
}

// buildScenarios does the slow work that the plans left, and completes the definition.
func (r *reader) buildScenarios() error {
	var scenarios []game.Scenario
	for _, plan := range r.plans {
		scenario, err := plan.Build()
		if err != nil {
			return r.settings.Errorf(plan.Key, "%w", err)
		}
		scenarios = append(scenarios, scenario)
	}
	storeScenarios(r.kind, r.definition, scenarios)
	return New(r.definition, r.kind, scenarios).validate()
}
