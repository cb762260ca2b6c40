package generate_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/generate"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
)

// That the cases can be solved is tested in package master, which plays them.

func TestAMapIsAValidFileWithABorderAndTwoPlants(t *testing.T) {
	for seed := range uint64(40) {
		size := generate.MinSize + int(seed)
		m, err := rules.ParseMap(generate.Map(seed, size).String())
		if err != nil || m.Size() != size {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for cell := range m.Cells() {
			onBorder := min(cell.Row, cell.Column) < 3 || max(cell.Row, cell.Column) >= size-3
			if onBorder && m.At(cell) != rules.Precipice {
				t.Fatalf("seed %d: the border has %c at %v", seed, m.At(cell), cell)
			}
		}
		if len(m.Find(rules.Plant)) < 2 || len(m.Find(rules.Road)) < 3 {
			t.Errorf("seed %d lacks plants or roads:\n%s", seed, m)
		}
	}
}

func TestAMapsSizeIsKeptWithinTheLimits(t *testing.T) {
	for asked, want := range map[int]int{-1: generate.MinSize, 1 << 30: rules.MaxSize} {
		if got := generate.Map(1, asked).Size(); got != want {
			t.Errorf("size %d gives %d, want %d", asked, got, want)
		}
	}
}

func TestACaseStartsWithoutAWarningAndSurvivesItsCommandLine(t *testing.T) {
	for level := range rules.LastLevel + 1 {
		for seed := range uint64(3) {
			m, c := generate.Case(seed, level)
			w, err := world.New(m, c)
			if err != nil || len(w.Printed) > 0 || c.Level != level || c.Starts[0].Cell == c.Starts[1].Cell {
				t.Fatalf("level %d, seed %d: %s: %v", level, seed, c, err)
			}
			again := rules.DefaultCase()
			if err := again.Parse(c.String()); err != nil || fmt.Sprintf("%#v", again) != fmt.Sprintf("%#v", c) {
				t.Errorf("%s reads back as %s: %v", c, again, err)
			}
		}
	}
}

// A course's hidden cases must not change when Palestra is updated. A change to the solvers
// that judge the cases can do that too.
func TestASeedGivesTheSameCasesAsItAlwaysHas(t *testing.T) {
	hash := sha256.New()
	for level := range rules.LastLevel + 1 {
		m, c := generate.Case(uint64(100+level), level)
		fmt.Fprintln(hash, m, c)
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "e8cdd460f70e3a5d"; got != want {
		t.Errorf("the cases hash to %s, want %s", got, want)
	}
}
