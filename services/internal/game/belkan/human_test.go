package human

import (
	"math/rand/v2"
	"testing"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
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
	truth, err := world.New(terrain, belkan.Missions, world.CourseDice(1))
	if err != nil {
		t.Fatal(err)
	}
	w, dice := newWalker(&agentv1.BelkanRules{SheetRows: 100, SheetColumns: 100}), rand.New(rand.NewPCG(1, 2))
	for step := range 3000 {
		seen := truth.Look()
		w.sense(seen)
		question, player := w.question(seen), truth.Player()
		if question.Heading != int(player.Heading) || question.Place != nil && *question.Place != cell(player.Cell) {
			t.Fatalf("step %d: it is at %v, and believes %v facing %d", step, player, question.Place, question.Heading)
		}
		for r, row := range question.Around {
			for c, letter := range []belkan.Terrain(row) {
				at := belkan.Cell{Row: player.Row + r - memoryReach, Column: player.Column + c - memoryReach}
				if letter != belkan.Unknown && letter != terrain.At(at) {
					t.Fatalf("step %d: it remembers %c at %v, which is %c", step, letter, at, terrain.At(at))
				}
			}
		}
		w.last = []belkan.Action{belkan.Forward, belkan.Forward, belkan.Forward, belkan.Left, belkan.Right}[dice.IntN(5)]
		if err := truth.Act(w.last); err != nil {
			t.Fatal(err)
		}
	}
	if percent := terrain.Percent(w.sheet, belkan.Missions); percent < 10 || truth.Deaths() == 0 {
		t.Errorf("the walk drew %.0f%% of the map and died %d times, which tests too little", percent, truth.Deaths())
	}
}
