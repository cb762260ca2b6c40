package maps_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

const (
	body  = "TTSKB\nTTMDA\nTTTTP\n"
	clean = "5\n3\n" + body
)

func load(t *testing.T, saved string) (maps.Map, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "yard.map"), []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	return maps.LoadFrom(dir, "yard.map")
}

func TestUntidyFilesGiveTheCleanMap(t *testing.T) {
	between := func(text, filler string) string { return strings.Join(strings.Split(text, ""), filler) + filler }
	for name, saved := range map[string]string{
		"clean":             clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":               "\uFEFF" + clean,
		"UTF-16":            "\xff\xfe" + between(clean, "\x00"),
		"blank lines":       "\n" + strings.ReplaceAll(clean, "\n", "\n \n"),
		"spaces":            between(clean, " "),
		"tabs":              between(clean, "\t"),
		"lower case":        strings.ToLower(clean),
		"sizes on one line": "5 3\n" + body,
		"no sizes":          body,
		"no final newline":  strings.TrimSpace(clean),
	} {
		m, err := load(t, saved)
		if err != nil || m.Name != "yard" || m.Text() != clean || len(m.Warnings) > 0 {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ saved, want string }{
		{"", "expected rows of terrain letters, and found none"},
		{"5\n4\n" + body, "line 5: expected 4 rows, and found only 3"},
		{"5\n2\n" + body, "line 5: expected 2 rows, and found 3"},
		{"6\n3\n" + body, "line 3: expected 6 cells, and found 5"},
		{"3\n5\n" + body, "swap the two sizes"},
		{"TTTT\n" + body, "line 1: expected 5 cells, and found 4"},
		{"5\n" + body, "line 2: expected the number of rows"},
		{"5 3 1\n" + body, "line 1: expected terrain after the two sizes"},
		{"9\n9\nTT\n\nT ñT\n", `line 5, column 3: expected one of the letters TSKDBAMP, and found 'ñ'`},
		{"9\n9\nTTxT\n", `line 3, column 3: expected one of the letters TSKDBAMP, and found 'x': this looks like a map for a later edition`},
		{clean + "\n0 0 1 1 0\n", "line 7: a grid of digits begins here: this looks like a map for a later edition"},
		{clean + "7\n", `line 6, column 1: expected one of the letters TSKDBAMP, and found '7'`},
		{"SSK\nSSS\n", "no free T cell is left for the player"},
		{"TSK\nSSS\n", "no free T cell is left for a key"},
		{"1001\n3\n" + body, "line 1: expected a size from 1 to 1000 cells, and found 1001"},
		{strings.Repeat("T", 1001), "line 1: the map has more than 1000 cells on a side"},
		{strings.Repeat("T\n", 1001), "line 1001: the map has more than 1000 cells on a side"},
		{strings.Repeat("T", maps.MaxFileBytes+1), "too big"},
	} {
		_, err := load(t, c.saved)
		if err == nil || !strings.Contains(err.Error(), "yard.map") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v; want %q", c.saved, err, c.want)
		}
	}
}

func TestDoubtfulMapsPlayWithAWarning(t *testing.T) {
	for saved, want := range map[string]string{
		"TTT\n":                               "no GPS point",
		"TTTTTTTTK" + strings.Repeat("P", 11): "under the missions rules, no free",
	} {
		if m, err := load(t, saved); err != nil || len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], want) {
			t.Errorf("%q: got %q, %v; want %q", saved, m.Warnings, err, want)
		}
	}
}

func TestVisiblePercentStopsAtWalls(t *testing.T) {
	if got := (maps.Map{Rows: []string{"TDABMSSSSS"}}).VisiblePercent(); got != 70 {
		t.Errorf("got %v, want 70: four cells to stand on, and three seen beyond", got)
	}
}

func TestCourseMaps(t *testing.T) {
	for _, name := range corpus.CourseMaps() {
		path := corpus.Whole(t, "belkan/maps/"+name+".map")
		if m, err := maps.Load(path); err != nil || m.Name != name || !slices.Equal(m.Rows, corpus.MapRows(t, path)) {
			t.Errorf("%s is misread: %v", name, err)
		}
	}
	for name, want := range map[string]string{
		"no-header": "", "broken-border": "", "no-gps": "",
		"edition-2022": "line 7, column 9: expected one of the letters TSKDBAMP, and found 'G': this looks like a map for a later edition",
		"edition-2026": "line 6, column 4: expected one of the letters TSKDBAMP, and found 'H': this looks like a map for a later edition",
		"missing-rows": "line 100: expected 100 rows, and found only 98",
	} {
		m, err := maps.Load(corpus.Whole(t, "belkan/odd-maps/"+name+".map"))
		if want == "" && (err != nil || len(m.Rows) != 100) ||
			want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v; want %q", name, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{clean, body, "5 3\nt t\n", clean + "01010", "0\n0\n", "T\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := maps.Parse("f", text)
		if err != nil {
			return
		}
		if again, err := maps.Parse("f", m.Text()); err != nil || !slices.Equal(again.Rows, m.Rows) {
			t.Errorf("%q does not read back: %v", m.Text(), err)
		}
	})
}

func TestUTF16WithNoMarkIsNamedAsTheCause(t *testing.T) {
	if _, err := maps.Parse("a.map", "T\x00T\x00"); err == nil || !strings.Contains(err.Error(), "UTF-16") {
		t.Errorf("got %v", err)
	}
}
