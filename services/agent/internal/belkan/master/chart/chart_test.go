package chart

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
)

func at(row, column int) belkan.Cell { return belkan.Cell{Row: row, Column: column} }

// drawn returns a chart of some rows. A thing's letter stands on earth.
func drawn(c *Chart, rows ...string) *Chart {
	for r, row := range rows {
		for column, letter := range []byte(row) {
			if t := belkan.Terrain(letter); t.Valid() {
				c.record(at(r, column), t, belkan.Nothing)
			} else if t != belkan.Unknown {
				c.record(at(r, column), belkan.Earth, belkan.Thing(letter))
			}
		}
	}
	return c
}

func anchored(rows, columns int) *Chart { return NewAnchored(belkan.NewSheet(rows, columns)) }

func randomRows(dice *rand.Rand, height, width int) []string {
	rows := make([]string, height)
	for r := range rows {
		for range width {
			rows[r] += string("TTTSBAM"[dice.IntN(7)])
		}
	}
	return rows
}

func TestAGrowingChartKeepsItsCellsAndItsSums(t *testing.T) {
	for seed := range uint32(20) {
		dice, c := agent.NewRand(seed), New()
		if seed%2 == 0 {
			c = anchored(30, 20)
		}
		want, cell := map[belkan.Cell]belkan.Terrain{}, at(5, 5)
		for step := range 300 {
			cell = cell.Toward(belkan.Heading(dice.IntN(4)), 1+dice.IntN(3))
			if _, ok := want[cell]; !ok && c.limit.Contains(cell) {
				want[cell] = belkan.Terrain("TSBAMP"[dice.IntN(6)])
				c.record(cell, want[cell], belkan.Nothing)
			}
			if step%100 == 50 {
				c.Review()
			}
		}
		if len(c.Seen()) != len(want) {
			t.Fatalf("seed %d: %d cells seen, want %d", seed, len(c.Seen()), len(want))
		}
		for cell := range c.stored.Cells() {
			terrain, seen := want[cell]
			if seen &&
				(c.At(cell) != terrain || c.Ground(cell) != groundOf(terrain) || c.uncertainty[c.Index(cell)] != 0) {
				t.Fatalf("seed %d: %v is %c, want %c and no doubt", seed, cell, c.At(cell), terrain)
			}
			if !c.stored.grown(-1).Contains(cell) && c.Ground(cell) != Blocked {
				t.Fatalf("seed %d: the ring is open at %v", seed, cell)
			}
			sum := 0
			for near := range Around(cell, Sight).within(c.stored).Cells() {
				sum += int(c.uncertainty[c.Index(near)])
			}
			if c.Interest(cell) != sum {
				t.Fatalf("seed %d: interest at %v is %d, want %d", seed, cell, c.Interest(cell), sum)
			}
		}
	}
}

func TestLandmarksComeAndGo(t *testing.T) {
	c := drawn(New(), "r4l")
	if c.Ground(at(0, 0)) != Blocked || c.Ground(at(0, 1)) != Item || c.Ground(at(0, 2)) != Dry {
		t.Errorf("the grounds under a king, a gift and a wolf are %v", c.Grounds()[c.Index(at(0, 0)):][:3])
	}
	c.Place(at(0, 1), belkan.Villager)
	if want := []Landmark{{at(0, 0), belkan.King}}; !slices.Equal(c.Landmarks(), want) || c.Ground(at(0, 1)) != Dry {
		t.Errorf("with the gift gone, the landmarks are %v", c.Landmarks())
	}
}

func TestRoomy(t *testing.T) {
	for around, want := range map[string]bool{
		"TTT TTT TTT": true, "MMM TTT TTT": true, "MMM MTT MTT": true,
		"MMM TTT MMM": false, "MMM TTT TMT": false, "MDM TTT TTT": false,
		"TrT TTT TTT": false, "T4T TTT TTT": false, "TBT TTT TTT": false,
	} {
		if got := drawn(New(), strings.Fields(around)...).Roomy(at(1, 1)); got != want {
			t.Errorf("the middle of %s: roomy is %v", around, got)
		}
	}
}

func TestOnlyAThickPrecipiceIsTheRim(t *testing.T) {
	land, cliff := strings.Repeat("T", 20), strings.Repeat("P", 20)
	if got := drawn(anchored(100, 100), land, land, cliff).Extent().Bottom; got != 100 {
		t.Errorf("a thin precipice ends the world at row %d", got)
	}
	if got := drawn(anchored(100, 100), land, land, cliff, cliff).Extent().Bottom; got != 2 {
		t.Errorf("a thick precipice ends the world at row %d, want 2", got)
	}
}

func TestGuesses(t *testing.T) {
	c := drawn(anchored(7, 12),
		"AAATTTTTTTTT",
		"A?ATTTT?BBBB",
		"AAATTTTTTTTT",
		"PPPPPPPPPPPP",
		"PPPPPPPPPPPP",
	)
	guesses := maps.Collect(c.Guesses())
	lake, shore, beyond := guesses[at(1, 1)], guesses[at(1, 7)], guesses[at(6, 5)]
	if len(guesses) != 2+2*12 || lake.Terrain != belkan.Water || shore.Terrain != belkan.Earth ||
		lake.Chance <= shore.Chance || beyond != (Guess{belkan.Precipice, Certain}) {
		t.Errorf("%d guesses: in the lake %v, by the forest %v, beyond the rim %v", len(guesses), lake, shore, beyond)
	}
}

// trailAround returns what a life that began on a cell would have seen near it.
func trailAround(world *Chart, start belkan.Cell, radius int) *Chart {
	local := New()
	for cell := range Around(start, radius).Cells() {
		local.record(Between(start, at(0, 0)).Of(cell), world.At(cell), belkan.Nothing)
	}
	return local
}

func TestAMatchIsNeverWrongWhateverPartOfTheWorldIsKnown(t *testing.T) {
	matched := 0
	for seed := range uint32(200) {
		dice := agent.NewRand(seed)
		tile := randomRows(dice, 8, 8)
		var rows []string
		for _, row := range slices.Concat(tile, tile, randomRows(dice, 8, 8)) {
			rows = append(rows, row+randomRows(dice, 1, 4)[0]+row)
		}
		world, global := drawn(anchored(24, 20), rows...), drawn(anchored(24, 20), rows[:8+dice.IntN(17)]...)
		start := at(dice.IntN(24), dice.IntN(20))
		if world.At(start) != belkan.Earth {
			continue
		}
		if shift, ok := NewMatcher(global, trailAround(world, start, 3)).Match(); ok {
			matched++
			if shift != Shift(start) {
				t.Fatalf("seed %d: a life that began at %v is placed at %v", seed, start, shift)
			}
		}
	}
	if matched < 5 {
		t.Errorf("only %d lives were placed", matched)
	}
}

func TestWithoutAnAnchorAConvincingFitWillDo(t *testing.T) {
	rows := randomRows(agent.NewRand(1), 20, 20)
	rows[10] = strings.Repeat("T", 20)
	global := drawn(New(), rows...)
	if _, ok := NewMatcher(global, trailAround(global, at(10, 9), 1)).Match(); ok {
		t.Error("nine cells are enough for a match")
	}
	if shift, ok := NewMatcher(global, trailAround(global, at(10, 9), 5)).Match(); !ok || shift != Shift(at(10, 9)) {
		t.Errorf("the match is %v, %v", shift, ok)
	}
}
