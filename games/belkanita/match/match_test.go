package match

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

const flatMap = "4 4 CCCU CCCC CCCC CCCC 2222 2222 2222 2222"

func start(seed uint64) game.Start {
	return game.Start{Seats: 1, Seed: uint32(seed), Rand: rand.New(rand.NewPCG(seed, 0))}
}

func TestTheCommandLineOverridesThePlainSettings(t *testing.T) {
	energy := 70
	plain := settings{Map: flatMap, Level: 2, Engineer: "1 2 3", Technician: "0,1,2", Leak: "3 3", Energy: &energy}
	for args, want := range map[string]string{
		"":                         "-n 2 -i 1 2 3 -t 0 1 2 -seed 5 -Tiempo 3000 -Ambiental 1000 -Energia 70 -O 3 3",
		"-n 3 -i 0 0 0 -Energia 9": "-n 3 -i 0 0 0 -t 0 1 2 -seed 0 -Tiempo 3000 -Ambiental 1000 -Energia 9 -O 3 3",
		"-O 2 2 -seed 8":           "-n 2 -i 1 2 3 -t 0 1 2 -seed 8 -Tiempo 3000 -Ambiental 1000 -Energia 70 -O 2 2 -O 3 3",
	} {
		plain.Args = args
		if _, c, err := plain.resolve(start(5)); err != nil || c.String() != want {
			t.Errorf("%q gives %s, %v", args, c, err)
		}
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	for want, s := range map[string]settings{
		"engineer: give the whole numbers ROW COLUMN HEADING": {Map: flatMap, Engineer: "1 2"},
		"leak: give the whole numbers ROW COLUMN":             {Map: flatMap, Leak: "-1 2"},
		"args: -n lacks a number":                             {Map: flatMap, Args: "-n"},
		"a start or a leak needs a map":                       {Leak: "1 2"},
	} {
		if _, err := begin(start(1), s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A hidden case has a secret generator. Its public seed must not decide the map.
func TestAGeneratedCaseComesFromTheGeneratorAlone(t *testing.T) {
	mapOf := func(generator uint64, seed uint32) string {
		s := start(generator)
		s.Seed = seed
		m, _, err := settings{Level: 1}.resolve(s)
		if err != nil {
			t.Fatal(err)
		}
		return m.String()
	}
	if first := mapOf(1, 1); first != mapOf(1, 2) || first == mapOf(2, 1) {
		t.Error("the map follows the seed, or ignores the generator")
	}
}

func TestAFrameShowsHeightsConesPipesPlansAndSheets(t *testing.T) {
	m, err := begin(start(1), settings{Map: flatMap, Args: "-n 6 -i 0 1 6 -t 0 0 2 -O 0 0"})
	if err != nil {
		t.Fatal(err)
	}
	plan := rules.Plan{{}, {Cell: rules.Cell{Column: 1}}, {Cell: rules.Cell{Column: 2}}}
	m.Apply(rules.Move{
		Engineer:   rules.Choice{Action: rules.Dig, Plan: plan},
		Technician: rules.Choice{Draw: []rules.Stroke{{Cell: rules.Cell{Row: 1, Column: 1}, Letters: "CH"}}},
	}, nil)
	install := rules.Choice{Action: rules.Install}
	m.Apply(rules.Move{Engineer: install, Technician: install}, nil)

	frame := m.Frame()
	if heights, sheet := frame.Grid.Heights[0], frame.Panels[1].Rows[1]; heights != "2122" || sheet != "?CH?" {
		t.Errorf("the heights are %s, and the sheet is %s", heights, sheet)
	}
	if cones := frame.Grid.Areas; len(cones) != 2 || len(cones[0].Cells) != 2 || len(cones[1].Cells) != 9 {
		t.Errorf("the cones are %v", cones)
	}
	lines := map[string][]game.Point{}
	for _, line := range frame.Grid.Lines {
		lines[line.Label] = line.Points
	}
	if !slices.Equal(lines["pipe"], []game.Point{{}, {Column: 1}}) ||
		!slices.Equal(lines["pipe plan"], []game.Point{{}, {Column: 2}}) {
		t.Errorf("the lines are %v", lines)
	}
}

func TestALineKeepsEveryTurn(t *testing.T) {
	line := []game.Point{{}, {}, {Row: 1}, {Row: 3}, {Row: 2}, {Row: 3, Column: 1}, {Row: 4, Column: 2}}
	if got := corners(line); !slices.Equal(got, []game.Point{{}, {Row: 3}, {Row: 2}, {Row: 4, Column: 2}}) {
		t.Errorf("got %v", got)
	}
}
