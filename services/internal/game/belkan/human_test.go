package belkan

import (
	"math/rand/v2"
	"testing"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

// Through deaths and collisions, all that the walker remembers must be true.
func TestWalkerRemembersTruly(t *testing.T) {
	valley, err := maps.Load(maps.Default)
	if err != nil {
		t.Fatal(err)
	}
	terrain, err := world.NewMap(valley.Rows)
	if err != nil {
		t.Fatal(err)
	}
	truth, err := world.New(terrain, rules.Missions, world.CourseDice(1))
	if err != nil {
		t.Fatal(err)
	}
	w, random := newWalker(&agentv1.BelkanRules{SheetRows: 100, SheetColumns: 100}, nil), rand.New(rand.NewPCG(1, 2))
	for step := range 3000 {
		seen := truth.Look()
		w.sense(seen)
		question, player := w.question(seen), truth.Player()
		if question.Heading != int(player.Heading) || question.Place != nil && *question.Place != cell(player.Cell) {
			t.Fatalf("step %d: it is at %v, and believes %v facing %d", step, player, question.Place, question.Heading)
		}
		for r, row := range question.Around {
			for c, letter := range []rules.Terrain(row) {
				at := rules.Cell{Row: player.Row + r - memoryReach, Column: player.Column + c - memoryReach}
				if letter != rules.Unknown && letter != terrain.At(at) {
					t.Fatalf("step %d: it remembers %c at %v, which is %c", step, letter, at, terrain.At(at))
				}
			}
		}
		w.last = []rules.Action{rules.Forward, rules.Forward, rules.Forward, rules.Left, rules.Right}[random.IntN(5)]
		if err := truth.Act(w.last); err != nil {
			t.Fatal(err)
		}
	}
	if percent := terrain.Percent(w.sheet, rules.Missions); percent < 10 || truth.Deaths() == 0 {
		t.Errorf("the walk drew %.0f%% of the map and died %d times, which tests too little", percent, truth.Deaths())
	}
}
