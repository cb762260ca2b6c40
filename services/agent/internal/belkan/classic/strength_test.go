package classic_test

import (
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/belkanarena"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/classic"
)

// means returns an agent's mean scores on a course map, over seeds 1 to 10.
func means(t *testing.T, d agent.Definition, name string, rules belkan.Ruleset) (percent, missions float64) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays ten whole matches")
	}
	rows := corpus.MapRows(t, corpus.Whole(t, "belkan/maps/"+name+".map"))
	for seed := range uint32(10) {
		metrics := belkanarena.Play(t, arena.Player{Definition: d}, rows, rules, seed+1).GetMetrics()
		percent += metrics["map_percent"] / 10
		missions += metrics["missions"] / 10
	}
	t.Logf("%.2f%% of the map, %.1f missions", percent, missions)
	return percent, missions
}

func TestReactiveMapsAsWellAsTheOriginal(t *testing.T) {
	original := map[string]float64{"mapa30": 96.0, "mapa50": 99.4, "mapa100": 95.7, "mapa100n": 97.2, "mapa100n2": 94.1}
	for _, name := range corpus.CourseMaps() {
		t.Run(name, func(t *testing.T) {
			if percent, _ := means(t, classic.Reactive(), name, belkan.Mapping); percent < original[name]-2 {
				t.Errorf("it maps %.2f%%, and the original %.1f%%", percent, original[name])
			}
		})
	}
}

func TestAStarMapsAndDelivers(t *testing.T) {
	need.Long(t)
	for _, name := range corpus.CourseMaps() {
		t.Run(name, func(t *testing.T) {
			if percent, missions := means(t, classic.AStar(), name, belkan.Missions); percent < 85 || missions < 10 {
				t.Errorf("%.2f%% of the map and %.1f missions, want at least 85%% and 10", percent, missions)
			}
		})
	}
}
