package maps

import (
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps/internal/landscape"
)

// check tries setting up a world on a map. It is an error if even the ruleset with
// the fewest entities has no room.
func check(rows []string) (warnings []string, err error) {
	terrain, err := world.NewMap(rows)
	if err != nil {
		return nil, err
	}
	if _, err := world.New(terrain, belkan.Mapping, world.CourseDice(1)); err != nil {
		return nil, err
	}
	if _, err := world.New(terrain, belkan.Missions, world.CourseDice(1)); err != nil {
		warnings = append(warnings, "under the missions rules, "+err.Error())
	}
	if (Map{Rows: rows}).Count(belkan.GPS) == 0 {
		warnings = append(warnings, "the map has no GPS point (K), so an agent can never learn where it is")
	}
	return warnings, nil
}

// Count returns how many cells have a terrain.
func (m Map) Count(terrain belkan.Terrain) int {
	count := 0
	for _, row := range m.Rows {
		count += strings.Count(row, string(terrain))
	}
	return count
}

// VisiblePercent returns how much of the map can be seen by a player who may start
// on any earth and has every item. More than that can only be guessed.
func (m Map) VisiblePercent() float64 {
	return float64(100*landscape.CountVisible(m.Rows)) / float64(len(m.Rows)*len(m.Rows[0]))
}
