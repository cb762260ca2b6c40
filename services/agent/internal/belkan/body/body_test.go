package body_test

import (
	"slices"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
)

func TestBodyAgreesWithTheWorldUnderRandomActions(t *testing.T) {
	terrain, err := world.NewMap(corpus.MapRows(t, corpus.Path("belkan/maps/grove24.map")))
	if err != nil {
		t.Fatal(err)
	}
	actions := []belkan.Action{
		belkan.Forward, belkan.Forward, belkan.Forward, belkan.Left, belkan.Right,
		belkan.Pickup, belkan.Pickup, belkan.Push, belkan.Push, belkan.Pop, belkan.Give, belkan.Putdown,
	}
	located, packed := 0, 0
	for seed := range uint32(20) {
		w, err := world.New(terrain, belkan.Missions, world.CourseDice(seed+1))
		if err != nil {
			t.Fatal(err)
		}
		var b body.Body
		dice := agent.NewRand(seed)
		for step := range 5000 {
			b.Sense(w.Look())
			if b.Heading != w.Player().Heading || b.Located && b.Pose != w.Player() ||
				b.Hand != w.Hand() || !slices.Equal(b.Backpack, w.Backpack()) {
				t.Fatalf(
					"seed %d, step %d: believes %+v, but is at %v with %c and %c",
					seed,
					step,
					b,
					w.Player(),
					w.Hand(),
					w.Backpack(),
				)
			}
			if b.Located {
				located++
			}
			packed += len(b.Backpack)
			b.Do(actions[dice.IntN(len(actions))])
			if err := w.Act(b.Last); err != nil {
				t.Fatal(err)
			}
		}
	}
	if located == 0 || packed == 0 {
		t.Errorf("nothing was checked: located for %d steps, %d items packed", located, packed)
	}
}
