package baseline_test

import (
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/baseline"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
)

func TestRandomUsesEveryBelkanAction(t *testing.T) {
	random := arena.Player{Definition: baseline.Random()}
	rows := corpus.MapRows(t, corpus.Path("belkan/maps/grove24.map"))
	used := map[string]bool{}
	for _, step := range arena.Play(t, belkantest.Spec(1, belkan.Missions, "grove", rows, random.Seat()), random).Steps(0) {
		used[step.GetAction().GetBelkan().GetAction()] = true
	}
	if len(used) != 10 {
		t.Errorf("it used %v", used)
	}
}
