package belkangame

import (
	"slices"
	"strings"
	"testing"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
)

func TestAResultSoFarFollowsTheSheet(t *testing.T) {
	border := slices.Repeat([]string{strings.Repeat("P", 20)}, 3)
	inside := slices.Repeat([]string{"PPP" + strings.Repeat("ST", 7) + "PPP"}, 14)
	game, err := New(&matchv1.BelkanSetup{
		Ruleset: string(belkan.Mapping),
		Steps:   10,
		MapRows: slices.Concat(border, inside, border),
		Dice:    &matchv1.BelkanSetup_CourseSeed{CourseSeed: 1},
	})
	if err != nil {
		t.Fatal(err)
	}
	for row, want := range []float64{0, 5, 10} {
		if got := game.Result([]bool{false}).GetSeats()[0].GetMetrics()["map_percent"]; got != want {
			t.Fatalf("with %d of 20 rows drawn, the map is %v%%, want %v%%", row, got, want)
		}
		move := &agentv1.BelkanMove{Action: "idle", Sheet: []*agentv1.SheetRun{{Row: int32(row), Letters: border[0]}}}
		if err := game.Apply(&agentv1.Action{Move: &agentv1.Action_Belkan{Belkan: move}}); err != nil {
			t.Fatal(err)
		}
	}
}
