package assignment

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/atlas"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/textfile"
)

const (
	// openSeat is what results and replays call the agent that is graded.
	openSeat = "submission"
	// opponentMargin, in seconds, keeps an opponent's slow move from spoiling a match.
	opponentMargin = 5
	// maxCells bounds the maps that are drawn for one recipe.
	maxCells = 10_000_000
)

func (p part) seat(name, agent string) *matchv1.Seat {
	return &matchv1.Seat{Name: name, Agent: agent, Clock: proto.CloneOf(p.clock), Limits: p.limits}
}

// count books some matches against the limit, before they are made.
func (p part) count(key string, matches int) error {
	if p.matches += matches; p.matches > MaxMatches {
		return p.Errorf(key, "a submission would play more than the limit of %d matches", MaxMatches)
	}
	return nil
}

func (p part) knightGames(under string, keys caseKeys) ([]Match, error) {
	if !p.Has(under + "games") {
		keys.Games = 2
	}
	first := cmp.Or(keys.Seed, 1)
	switch {
	case len(keys.Opponents) == 0:
		return nil, p.Errorf(under+"opponents", "name the case's opponents, as in `opponents: [greedy]`")
	case keys.Games < 1 || keys.Games > MaxMatches:
		return nil, p.Errorf(under+"games", "the number of games must be from 1 to %d", MaxMatches)
	case first > games.MaxSeed-MaxMatches:
		return nil, p.Errorf(under+"seed", "the seed may be at most %d", games.MaxSeed-MaxMatches)
	case keys.Games%2 == 1:
		p.warn(under+"games", "with an odd number of games, one opening is played from one side only")
	}
	if err := cmp.Or(p.refuse(under, "maps", "seeds"), p.count(under+"games", keys.Games*len(keys.Opponents))); err != nil {
		return nil, err
	}
	var matches []Match
	for i, written := range keys.Opponents {
		name, address := seat.SplitName(written)
		agent, err := p.agent(item(under+"opponents", i), address)
		if err != nil {
			return nil, err
		}
		opponent := p.seat(name, agent)
		opponent.Clock.MarginSeconds = max(opponent.GetClock().GetMarginSeconds(), opponentMargin)
		for n := range keys.Games {
			spec := games.PairedSpec(p.secret.opening(first), n, p.seat(openSeat, ""), opponent)
			p.secret.hideSeeds(spec, fmt.Sprint(first, "/", n))
			matches = append(matches, Match{fmt.Sprintf("Game %d against %s, as player %d", n+1, name, 1+n%2), n % 2, spec})
		}
	}
	return matches, nil
}

func (p part) belkanMatches(under string, keys worldKeys) ([]Match, error) {
	if len(keys.Maps) == 0 {
		return nil, p.Errorf(under+"maps", "name the maps, as in `maps: [%s]`", atlas.Default)
	}
	seeds := keys.Seeds
	if len(seeds) == 0 {
		seeds = []uint32{1}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(seeds)))) < len(seeds) || slices.Min(seeds) < 1 || slices.Max(seeds) > games.MaxSeed {
		return nil, p.Errorf(under+"seeds", "the seeds must all differ, and be from 1 to %d", games.MaxSeed)
	}
	var matches []Match
	for i, entry := range keys.Maps {
		key := item(under+"maps", i)
		terrains, err := p.readMaps(key, entry)
		if err != nil {
			return nil, err
		}
		if err := p.count(key, len(terrains)*len(seeds)); err != nil {
			return nil, err
		}
		for _, terrain := range terrains {
			matches = append(matches, p.matchesOn(key, terrain, seeds)...)
		}
	}
	return matches, nil
}

// plannedMap is a map that may not have been drawn yet, since a large one takes seconds.
type plannedMap struct {
	name string
	draw func() (atlas.Map, error)
}

func alreadyDrawn(terrain atlas.Map) []plannedMap {
	return []plannedMap{{terrain.Name, func() (atlas.Map, error) { return terrain, nil }}}
}

// matchesOn returns a match for each seed. Their specs are empty until the slow steps run.
func (p part) matchesOn(key string, planned plannedMap, seeds []uint32) []Match {
	var matches []Match
	for _, seed := range seeds {
		matches = append(matches, Match{Title: fmt.Sprintf("%s, seed %d", planned.name, seed), spec: new(matchv1.Spec)})
	}
	p.slowSteps = append(p.slowSteps, func() error {
		terrain, err := planned.draw()
		if err != nil {
			return p.Errorf(key, "%w", err)
		}
		terrain.Name = planned.name
		for i, seed := range seeds {
			proto.Merge(matches[i].spec, p.belkanSpec(terrain, seed))
			if _, err := games.New(matches[i].spec); err != nil {
				return p.Errorf(key, "the map %s cannot be played: %w", terrain.Name, err)
			}
		}
		return nil
	})
	return matches
}

func (p part) belkanSpec(terrain atlas.Map, seed uint32) *matchv1.Spec {
	spec := games.BelkanSpec(seed, belkan.Ruleset(p.keys.Rules), terrain.Name, terrain.Rows, p.seat(openSeat, ""))
	spec.GetBelkan().Steps = p.keys.Steps
	if p.secret != nil {
		world := fmt.Sprint(seed, "/", strings.Join(terrain.Rows, "/"))
		dice := p.secret.derive("dice", world)
		spec.GetBelkan().Dice = &matchv1.BelkanSetup_SecretKey{SecretKey: hex.EncodeToString(dice[:])}
		p.secret.hideSeeds(spec, world)
	}
	return spec
}

func (p part) readMaps(key string, entry mapKeys) ([]plannedMap, error) {
	if entry.source == "" {
		return p.planMaps(key, entry)
	}
	for _, builtin := range atlas.Builtins() {
		if builtin.Name == entry.source {
			if p.secret != nil {
				p.warn(key, "%s is built in, so students can see it: only its dice are hidden", builtin.Name)
			}
			return alreadyDrawn(builtin.Map()), nil
		}
	}
	name, err := p.inside(key, entry.source)
	if err != nil {
		return nil, err
	}
	data, err := p.read(name, atlas.MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, p.Errorf(key, "there is no map file %.200q in the assignment's folder, and `palestra map list` shows the built-in maps", name)
	} else if err != nil {
		return nil, p.Errorf(key, "%w", err)
	}
	terrain, err := atlas.Parse(name, textfile.Decode(data))
	if err != nil {
		return nil, p.Errorf(key, "%w", err)
	}
	for _, warning := range terrain.Warnings {
		p.warn(key, "%s: %s", name, warning)
	}
	p.keep(key, name, map[string][]byte{name: data})
	return alreadyDrawn(terrain), nil
}

// inside returns a path as fs.FS takes it, if it stays in the assignment's folder.
func (p part) inside(key, written string) (string, error) {
	name := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if !fs.ValidPath(name) || name == "." || strings.Contains(name, ":") {
		return "", p.Errorf(key, "%.200q is not inside the assignment's folder: copy it there, so that the folder is complete", written)
	}
	return name, nil
}

// keep adds the files of a map or an agent to those of the part.
func (p part) keep(key, name string, files map[string][]byte) {
	for file := range files {
		if _, public := p.visibleFiles[file]; public && p.secret != nil {
			p.warn(key, "%s is also named in %s, so students can see it", name, File)
			break
		}
	}
	maps.Copy(p.files, files)
}

func (p part) planMaps(key string, entry mapKeys) ([]plannedMap, error) {
	recipe := atlas.Recipe{Style: cmp.Or(strings.ToLower(entry.Style), atlas.DefaultStyle), Size: entry.Size}
	if err := recipe.Check(); err != nil {
		return nil, p.Errorf(key, "%w", err)
	}
	count, most := *cmp.Or(entry.Count, new(1)), min(MaxMatches, maxCells/(recipe.Size*recipe.Size))
	if count < 1 || count > most {
		return nil, p.Errorf(key+".count", "the count of maps of this size must be from 1 to %d", most)
	}
	planned := make([]plannedMap, count)
	for i := range planned {
		seed := *cmp.Or(entry.Seed, new(uint32(1))) + uint32(i)
		if p.secret == nil {
			planned[i].name = recipe.NameFor(seed)
			planned[i].draw = func() (atlas.Map, error) { return recipe.FromSeed(seed) }
		} else {
			planned[i].name = fmt.Sprint(recipe.Name(), "-hidden-", seed)
			planned[i].draw = func() (atlas.Map, error) { return recipe.FromKey(p.secret.derive("map", fmt.Sprint(seed))) }
		}
	}
	return planned, nil
}
