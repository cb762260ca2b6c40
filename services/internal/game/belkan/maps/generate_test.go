package maps_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

func generate(t *testing.T, style string, size int, seed uint32) maps.Map {
	t.Helper()
	m, err := maps.Recipe{Style: style, Size: size}.FromSeed(seed)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// Marks depend on these maps. If this test fails, undo the change; to draw better
// maps, add a style.
func TestGeneratedMapsNeverChange(t *testing.T) {
	want := map[string]string{
		"cliffs":    "8d88bbea71d72612",
		"cliffs75":  "85572fbb699e9ac5",
		"forest":    "acf26234b162b1dd",
		"forest50":  "98416b709aec9452",
		"islands":   "5858ea2aa5f9b639",
		"islands75": "b55a8ae785ed0d94",
		"lakes":     "de0dbce447d31d7e",
		"lakes50":   "f9a8caa4dc75a17b",
		"maze":      "783bf5320ab685be",
		"maze50":    "8ba55954773248d0",
		"meadow":    "07900cdaaedd7309",
		"meadow30":  "8cf1d932a7928d36",
		"mixed":     "bfa294036861bfe9",
		"realm100":  "0d4d7da737c9fa18",
		"rooms":     "872575a43edb927f",
		"rooms60":   "e484b2e630861aad",
		"valley30":  "165944066a13db04",
	}
	got := map[string]string{}
	for _, builtin := range maps.Builtins() {
		got[builtin.Name] = digest(builtin.Map().Text())
	}
	for _, style := range maps.Styles() {
		hidden, err := maps.Recipe{Style: style, Size: 64}.FromKey([32]byte{31: 1})
		if err != nil {
			t.Fatal(err)
		}
		texts := []string{hidden.Text()}
		for seed, size := range []int{20, 31, 50, 100} {
			texts = append(texts, generate(t, style, size, uint32(seed)).Text())
		}
		got[style] = digest(strings.Join(texts, ""))
	}
	for name, sum := range got {
		if sum != want[name] {
			t.Errorf("%q: %q, was %q", name, sum, want[name])
		}
	}
}

// strandedCells returns how many cells with some letters cannot be walked to from
// the first earth over cells with those letters.
func strandedCells(m maps.Map, letters string) int {
	cells, width := []byte(strings.Join(m.Rows, "")), len(m.Rows[0])
	var walk func(i int)
	walk = func(i int) {
		if strings.IndexByte(letters, cells[i]) >= 0 {
			cells[i] = ' '
			for _, next := range []int{i - 1, i + 1, i - width, i + width} {
				walk(next)
			}
		}
	}
	walk(slices.Index(cells, 'T'))
	stranded := 0
	for _, cell := range cells {
		if strings.IndexByte(letters, cell) >= 0 && (cell != 'S' || strings.Contains(letters, "D")) {
			stranded++
		}
	}
	return stranded
}

func checkPlayable(t *testing.T, m maps.Map) {
	t.Helper()
	read, err := maps.Parse(m.Name, m.Text())
	if err != nil || len(read.Warnings) > 0 || !slices.Equal(read.Rows, m.Rows) {
		t.Fatalf("it does not read back cleanly: %v, %v\n%s", err, read.Warnings, m.Text())
	}
	for r, row := range m.Rows {
		edge := row[:3] + row[len(row)-3:]
		if r < 3 || r >= len(m.Rows)-3 {
			edge = row
		}
		if strings.Trim(edge, "P") != "" {
			t.Fatalf("%s: row %d breaks the border", m.Name, r)
		}
	}
	if n := strandedCells(m, "TSK"); n > 0 {
		t.Errorf("%s: %d cells of earth need an item to reach", m.Name, n)
	}
	if n := strandedCells(m, "TSKD"); n > 0 {
		t.Errorf("%s: %d cells need more than a key to reach", m.Name, n)
	}
	if percent := m.VisiblePercent(); percent != 100 {
		t.Errorf("%s: only %.2f%% can be seen", m.Name, percent)
	}
}

func TestGeneratedMapsArePlayableAndDistinct(t *testing.T) {
	seeds := uint32(120)
	if testing.Short() {
		seeds = 6
	}
	signs := map[string]belkan.Terrain{
		"mixed":   belkan.Doorway,
		"rooms":   belkan.Doorway,
		"maze":    belkan.Wall,
		"forest":  belkan.Forest,
		"islands": belkan.Water,
	}
	for _, style := range maps.Styles() {
		seen := map[string]bool{}
		for seed := range seeds {
			m := generate(t, style, []int{20, 20, 21 + int(seed)%12, 30, 30, 33 + int(seed)%70}[seed%6], seed)
			checkPlayable(t, m)
			if sign, ok := signs[style]; ok && m.Count(sign) == 0 {
				t.Errorf("%s has no %c", m.Name, sign)
			}
			if seen[m.Text()] {
				t.Errorf("%s repeats an earlier seed's map", m.Name)
			}
			seen[m.Text()] = true
		}
	}
}

func TestBuiltinsLoadByName(t *testing.T) {
	for _, builtin := range maps.Builtins() {
		m, err := maps.Load(builtin.Name)
		if err != nil || m.Name != builtin.Name || !strings.HasSuffix(m.Name, fmt.Sprint(len(m.Rows))) {
			t.Fatalf("%s: got %s with %d rows, %v", builtin.Name, m.Name, len(m.Rows), err)
		}
		checkPlayable(t, m)
	}
	if _, err := maps.Load("atlantis"); err == nil || !strings.Contains(err.Error(), maps.Default) {
		t.Errorf("an unknown name should list the built-in maps: %v", err)
	}
}

func TestBadRecipesAreRefused(t *testing.T) {
	for recipe, want := range map[maps.Recipe]string{
		{Style: "lakes", Size: 19}:   "from 20 to 1000, not 19",
		{Style: "lakes", Size: 1001}: "from 20 to 1000, not 1001",
		{Style: "moon", Size: 30}:    "use one of mixed, ",
	} {
		if _, err := recipe.FromSeed(1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", recipe, err, want)
		}
	}
}
