package assignment_test

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	belkanmaps "github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

const secret = "secret: 0123456789abcdef0123456789abcdef\n"

func folder[Text string | []byte](files map[string]Text) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func load(t *testing.T, visible, hidden string) *assignment.Assignment {
	t.Helper()
	terrain := belkanmaps.Builtins()[0].Map().Text()
	a, err := assignment.Load(builtin.Catalog(), folder(map[string]string{
		assignment.File:       visible,
		assignment.HiddenFile: hidden,
		"maps/open.map":       terrain,
		"maps/shut.map":       terrain,
		"solution.py":         "",
	}))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestTemplatesAreCompleteAndHaveSecretsOfTheirOwn(t *testing.T) {
	for _, name := range assignment.Templates(builtin.Catalog()) {
		var hidden []*matchv1.Spec
		for range 2 {
			files, err := assignment.Template(builtin.Catalog(), name, rand.Reader)
			if err != nil {
				t.Fatal(err)
			}
			a, err := assignment.Load(builtin.Catalog(), folder(files))
			if err != nil || len(a.Warnings) > 0 {
				t.Fatalf("%s: %v, %+v", name, err, a)
			}
			// A game in the folder games has its course's points, which its own tests check.
			if game.DefinitionOf(a.Kind) == nil && a.MaxScore() != 100 {
				t.Errorf("%s has %v points", name, a.MaxScore())
			}
			hidden = append(hidden, a.Cases[len(a.Cases)-1].Matches[0].For("random"))
		}
		if proto.Equal(hidden[0], hidden[1]) {
			t.Errorf("%s: two assignments have the same hidden match", name)
		}
	}
}

func TestTheVisiblePartStandsAlone(t *testing.T) {
	a := load(
		t,
		"game: belkan\ncases: [{points: 4, maps: 'maps\\open.map'}]",
		secret+"cases: [{points: 6, maps: ./maps/shut.map}]",
	)
	names := slices.Sorted(maps.Keys(a.Files()))
	if !slices.Equal(names, []string{"assignment.yaml", "hidden.yaml", "maps/open.map", "maps/shut.map"}) {
		t.Errorf("the whole has %v", names)
	}
	files := a.Visible().Files()
	if names := slices.Sorted(maps.Keys(files)); !slices.Equal(names, []string{"assignment.yaml", "maps/open.map"}) {
		t.Errorf("the visible part has %v", names)
	}
	again, err := assignment.Load(builtin.Catalog(), folder(files))
	if err != nil || again.HasHidden() || again.MaxScore() != 4 ||
		!proto.Equal(again.Cases[0].Matches[0].For("x"), a.Cases[0].Matches[0].For("x")) {
		t.Errorf("got %+v, %v", again, err)
	}
}

func TestHiddenMatchesDependOnTheSecretAndNotOnTheirCase(t *testing.T) {
	const worlds = "points: 1, maps: [{size: 20, count: 2}], seeds: [1, 2]"
	a := load(
		t,
		"game: belkan\ncases: [{"+worlds+"}]",
		secret+"cases: [{name: One, "+worlds+"}, {name: Two, metric: missions, linear: {full: 9}, "+worlds+"}]",
	)
	distinct := map[string]bool{}
	for i, match := range a.Cases[1].Matches {
		open, spec := a.Cases[0].Matches[i].For("x"), match.For("x")
		if !proto.Equal(spec, a.Cases[2].Matches[i].For("x")) {
			t.Errorf("match %d is not shared", i)
		}
		if spec.GetSeed() != 0 || slices.Equal(spec.GetBelkan().GetMapRows(), open.GetBelkan().GetMapRows()) {
			t.Errorf("match %d can be guessed", i)
		}
		distinct[spec.GetBelkan().GetSecretKey()], distinct[fmt.Sprint(spec.GetSeats()[0].GetSeed())] = true, true
	}
	if len(distinct) != 8 {
		t.Errorf("four matches have these dice and seeds: %v", distinct)
	}
	// Marks that have been given rely on this.
	if got := a.Cases[1].Matches[0].For("x").GetSeats()[0].GetSeed(); got != 1062814197 {
		t.Errorf("the first agent's seed is %d", got)
	}
}

func TestKnightGamesComeInPairs(t *testing.T) {
	const games = "cases: [{points: 1, opponents: [boss=greedy], games: 2}]"
	a := load(t, "game: knights\n"+games, secret+games)
	var openings []*matchv1.KnightsSetup
	for _, c := range a.Cases {
		first, second := c.Matches[0].For("mine"), c.Matches[1].For("mine")
		if first.GetSeats()[0].GetAgent() != "mine" || second.GetSeats()[1].GetAgent() != "mine" ||
			second.GetSeats()[0].GetName() != "boss" ||
			!proto.Equal(first.GetKnights(), second.GetKnights()) ||
			(first.GetSeed() == 0) != c.Hidden {
			t.Errorf("got %v and %v", first, second)
		}
		openings = append(openings, first.GetKnights())
	}
	if proto.Equal(openings[0], openings[1]) {
		t.Error("the hidden opening is the visible one")
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	const belkan, knights = "game: belkan\ncases:\n- points: 5\n  maps: valley30\n", "game: knights\ncases:\n- points: 5\n  opponents: greedy\n"
	for text, want := range map[string]string{
		"":                                                        "say which game",
		"game: chess":                                             ":1:1: there is no game",
		"game: belkan":                                            "nothing to grade",
		"game: belkan\ncases: [{maps: x}]":                        "say what this is worth",
		belkan + "  point: 1":                                     `:5:3: unknown key "point"`,
		belkan + "  opponents: greedy":                            ":5:3: opponents means nothing in a belkan assignment",
		belkan + "  metric: missions":                             "say how many missions",
		belkan + "  metric: score":                                "no metric called",
		belkan + "  seeds: [1, 1]":                                "must all differ",
		belkan + "  linear: {zero: 9, full: 2}":                   "full must be above zero",
		belkan + "  thresholds: {50: 6}":                          "at most the case's 5",
		belkan + "  thresholds: {5: 5, 9: 1}":                     "9 earns 1 points",
		belkan + "  on_crash: half":                               "partial or zero",
		belkan + "  reference: 'run:rm -r .'":                     "names no command",
		belkan + "- {points: 1, maps: ../x}":                      "not inside the assignment's folder",
		belkan + "- {points: 1, maps: x.map}":                     `no map file "x.map"`,
		belkan + "- {points: 1, name: Case 1}":                    "is taken",
		belkan + "languages: [c++]":                               "no language called",
		belkan + "limits: {memory: 1}":                            "limit on memory",
		belkan + "late: {per_day: 110}":                           "from 0 to 100",
		belkan + "- {points: 1, maps: [{size: 1000, count: 11}]}": "from 1 to 10",
		knights + "  games: 2001":                                 "from 1 to 2000",
		knights + "- {points: 1, opponents: [a, b], games: 1000}": "limit of 2000 matches",
		knights + "limits: {stall: 1s}":                           "means nothing in a knights assignment",
		knights + "tournament: {points: 5, ranks: {1: 2, 2: 3}}":  "rank 2 earns 3",
	} {
		_, err := assignment.Load(builtin.Catalog(), folder(map[string]string{assignment.File: text}))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), assignment.File) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	_, err := assignment.Load(
		builtin.Catalog(),
		folder(map[string]string{assignment.File: belkan, assignment.HiddenFile: "secret: 1234"}),
	)
	if err == nil || !strings.Contains(err.Error(), "hidden.yaml:1:1: the secret must be at least 32") {
		t.Errorf("a short secret: %v", err)
	}
}

func TestWarnings(t *testing.T) {
	a := load(t, "game: belkan\ncases: [{points: 5, maps: maps/open.map, thresholds: {50: 2, 101: 5}}]",
		secret+"cases: [{points: 1, maps: [maps/open.map, valley30], linear: {full: 0.9}}]")
	for _, want := range []string{"more than 2 of the case's 5", "in percent", "also named in assignment.yaml", "valley30 is built in"} {
		if !strings.Contains(strings.Join(a.Warnings, "\n"), want) {
			t.Errorf("%q is not among %q", want, a.Warnings)
		}
	}
}

func TestScales(t *testing.T) {
	line, steps := assignment.Scale{
		Zero: 20,
		Full: 80,
	}, assignment.Scale{
		Thresholds: map[float64]float64{50: 4, 75: 10},
	}
	for value, want := range map[float64][2]float64{0: {0, 0}, 49.99: {5, 0}, 49.996: {5, 4}, 74: {9, 4}, 75: {9.17, 10}, 500: {10, 10}} {
		if got := [2]float64{line.Points(value, 10), steps.Points(value, 10)}; got != want {
			t.Errorf("%g earns %v, want %v", value, got, want)
		}
	}
	property.Check(t, func(t *rapid.T) {
		scale := rapid.SampledFrom([]assignment.Scale{line, steps}).Draw(t, "scale")
		low, more := rapid.Float64Range(0, 200).Draw(t, "low"), rapid.Float64Range(0, 200).Draw(t, "more")
		if a, b := scale.Points(low, 10), scale.Points(low+more, 10); a < 0 || a > b || b > 10 {
			t.Fatalf("%g earns %g, and %g earns %g", low, a, low+more, b)
		}
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(
		"game: belkan\ncases: [{points: 1, maps: [{size: 20}], seeds: [2], thresholds: {1: 1}}]\ntournament: {points: 1, maps: meadow30}",
	)
	f.Add("game: knights\nlimits: {move_time: 1}\ncases: [{points: 1, opponents: a=b, games: 3, reference: c}]")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := assignment.Load(builtin.Catalog(), folder(map[string]string{assignment.File: text}))
		if err != nil {
			return
		}
		for _, c := range a.Cases {
			if points := c.Scale.Points(50, c.Points); len(c.Matches) == 0 || !(points >= 0 && points <= c.Points) {
				t.Errorf("%+v gives %g points", c, points)
			}
		}
	})
}
