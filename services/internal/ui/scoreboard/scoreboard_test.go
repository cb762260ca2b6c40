package scoreboard_test

import (
	"fmt"
	"strings"
	"testing"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/internal/ui/scoreboard"
)

func expectParts(t *testing.T, s *refereev1.Standings, parts ...string) string {
	t.Helper()
	var file strings.Builder
	standings, err := tournament.NewReport(builtin.Catalog(), s)
	if err != nil {
		t.Fatal(err)
	}
	if err := scoreboard.Export(standings, &file); err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !strings.Contains(file.String(), part) {
			t.Errorf("the page lacks %q", part)
		}
	}
	if strings.Contains(file.String(), "NaN") {
		t.Error("the page has a NaN")
	}
	return file.String()
}

func TestMaps(t *testing.T) {
	expectParts(t, &refereev1.Standings{
		Game: "belkan", Format: "maps",
		Standings: []*refereev1.Standing{
			{
				Rank:  1,
				Agent: "ana",
				Games: 2,
				Means: map[string]*refereev1.Estimate{"points": {Value: 75, Margin: new(25.0)}},
			},
			{
				Rank:     2,
				Agent:    "bo",
				Games:    1,
				Means:    map[string]*refereev1.Estimate{"points": {Value: 25}},
				Failures: map[string]uint32{"timeout": 1},
			},
			{Agent: "cy", Withdrawn: true},
		},
		CrossTable: &refereev1.CrossTable{Columns: []string{"<b>lake"}, Rows: []*refereev1.CrossRow{
			{Agent: "ana", Games: []uint32{2}, Points: []float64{75}},
			{Agent: "bo", Games: []uint32{1}, Points: []float64{25}},
			{Agent: "cy", Games: []uint32{0}, Points: []float64{0}},
		}},
	},
		`75.00 <span class="muted">±&nbsp;25.00`, `x1="50.0%" x2="96.0%"`, `<circle cx="27.0%"`, ">100</text>",
		"1 timeout", "withdrawn", "&lt;b&gt;lake", `"shade-4">75.00`, `"shade-1">25.00`)
}

func TestLargeFieldBeforeAnyGame(t *testing.T) {
	const entrants = 100
	s := &refereev1.Standings{Game: "knights", Format: "swiss", CrossTable: &refereev1.CrossTable{}}
	for i := range entrants {
		name := fmt.Sprint("agent", i+1)
		s.Standings = append(s.Standings, &refereev1.Standing{Agent: name})
		s.CrossTable.Columns = append(s.CrossTable.Columns, name)
		s.CrossTable.Rows = append(
			s.CrossTable.Rows,
			&refereev1.CrossRow{Agent: name, Games: make([]uint32, entrants), Points: make([]float64, entrants)},
		)
	}
	if file := expectParts(t, s, "agent100", "the first 64 entrants"); strings.Count(file, `class="self"`) != 64 {
		t.Error("the cross table does not have 64 rows")
	}
}
