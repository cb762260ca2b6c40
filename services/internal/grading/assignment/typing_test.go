package assignment_test

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

func TestKeywordsReadInAnyCase(t *testing.T) {
	const belkan = "game: BELKAN\nrules: Mapping\nlanguages: [Python]\non_crash: ZERO\n" +
		"cases: [{points: 1, metric: MAP_PERCENT, maps: [{style: Lakes, size: 20}]}]\n"
	typed, clean := load(t, belkan, secret), load(t, strings.ToLower(belkan), secret)
	digest := func(a *assignment.Assignment) [32]byte { return assignment.Digest(a.Cases[0].Matches[0].For("random")) }
	if c := typed.Cases[0]; typed.Game != "belkan" || typed.Languages[0] != "python" ||
		c.Metric != "map_percent" || c.OnCrash != assignment.Zero || digest(typed) != digest(clean) {
		t.Errorf("got %+v", typed)
	}
	knights := load(t, "game: Knights\ntournament: {points: 1, format: Swiss}\n", secret)
	if format := knights.Tournament.Among(nil).Definition.GetFormat(); format != "swiss" {
		t.Errorf("the format is %q", format)
	}
}

func TestADecimalCommaIsRefusedUnlessAServerHasStoredIt(t *testing.T) {
	files := folder(map[string]string{assignment.File: "game: knights\n" +
		"cases: [{opponents: [random], metric: captures, points: 10, thresholds: {6: 7,5, 17: 10}}]\n"})
	_, err := assignment.Load(builtin.Catalog(), files)
	if err == nil || !strings.Contains(err.Error(), "write decimals with a point") {
		t.Errorf("got %v", err)
	}
	stored, err := assignment.LoadStored(builtin.Catalog(), files)
	if err != nil {
		t.Fatal(err)
	}
	if points := stored.Cases[0].Scale.Points(6, 10); points != 7 {
		t.Errorf("the stored assignment gave 7 points when it was accepted, and gives %g", points)
	}
}

// Allocations stand in for time: drawing these maps would make many thousands.
func TestSizesAloneRefuseBeforeAnyMapIsDrawn(t *testing.T) {
	files := folder(map[string]string{assignment.File: "game: belkan\ncases:\n" +
		"- {points: 1, maps: [{size: 1000}]}\n- {points: 1, maps: [{size: 20, count: 2000}]}\n"})
	var err error
	games := builtin.Catalog()
	allocations := testing.AllocsPerRun(1, func() { _, err = assignment.Load(games, files) })
	if err == nil || !strings.Contains(err.Error(), "limit of 2000 matches") || allocations > 20_000 {
		t.Errorf("got %v after %g allocations", err, allocations)
	}
}
