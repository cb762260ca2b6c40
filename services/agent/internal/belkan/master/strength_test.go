package master_test

import (
	"flag"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/belkanarena"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

func TestStrengthOnTheCourseMaps(t *testing.T) {
	need.Long(t)
	// The all-seeing courier's missions.
	yardstick := map[string]float64{"mapa30": 980, "mapa50": 810, "mapa100": 500, "mapa100n": 375, "mapa100n2": 300}
	const seeds = 3
	master, meanShare := arena.Player{Definition: master.Master()}, 0.0
	for _, name := range corpus.CourseMaps() {
		rows := corpus.MapRows(t, corpus.Whole(t, "belkan/maps/"+name+".map"))
		var share, percent float64
		for seed := range uint32(seeds) {
			metrics := belkanarena.Play(t, master, rows, belkan.Missions, seed+1).GetMetrics()
			share += metrics["missions"] / yardstick[name] / seeds
			percent += metrics["map_percent"] / seeds
		}
		mapping := belkanarena.Play(t, master, rows, belkan.Mapping, 1).GetMetrics()["map_percent"]
		if share < 0.5 || percent < 99 || mapping < 99 {
			t.Errorf(
				"%s: %.2f of the missions and %.2f%% of the map; %.2f%% under mapping",
				name,
				share,
				percent,
				mapping,
			)
		}
		meanShare += share / float64(len(yardstick))
	}
	if meanShare < 0.65 {
		t.Errorf("it makes %.2f of the missions on average, want 0.65", meanShare)
	}
}

var generatedMaps = flag.Int("maps", 8, "how many generated maps master plays")

// None of these maps was used in tuning.
func TestStrengthOnGeneratedMaps(t *testing.T) {
	need.Long(t)
	styles, sizes, meanShare := maps.Styles(), []int{30, 50, 75, 100, 60}, 0.0
	for i := range *generatedMaps {
		m, err := maps.Recipe{Style: styles[i%len(styles)], Size: sizes[i%len(sizes)]}.FromSeed(uint32(1001 + i))
		if err != nil {
			t.Fatal(err)
		}
		terrain, err := world.NewMap(m.Rows)
		if err != nil {
			t.Fatal(err)
		}
		yardstick := allSeeingMissions(terrain)
		metrics := belkanarena.Play(t, arena.Player{Definition: master.Master()}, m.Rows, belkan.Missions, 1).
			GetMetrics()
		t.Logf("%s: the all-seeing courier makes %.0f missions; master scores %v", m.Name, yardstick, metrics)
		if metrics["map_percent"] < 99 {
			t.Errorf("%s: want 99%% of the map", m.Name)
		}
		meanShare += metrics["missions"] / yardstick / float64(*generatedMaps)
	}
	// No one match is held to a share. In the first, a king stands in the only way into
	// a room, and every gift ends up there, where no agent could reach it.
	if meanShare < 0.65 {
		t.Errorf("it makes %.2f of the missions on average, want 0.65", meanShare)
	}
}

// Marks are measured against master, so it must play alike on every machine. A change
// that alters these scores needs a new Version.
func TestItsScoresArePinned(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole match")
	}
	rows := corpus.MapRows(t, corpus.Path("belkan/maps/marsh40.map"))
	metrics := belkanarena.Play(t, arena.Player{Definition: master.Master()}, rows, belkan.Missions, 1).GetMetrics()
	if metrics["missions"] != 715 || metrics["map_percent"] != 100 {
		t.Errorf("its scores are %v", metrics)
	}
}
