package world

import (
	"math"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// sheetScore is what the sheets earn so far: 1 for a right letter, and -1 for a wrong one.
type sheetScore struct{ roadCells, roadPoints, allPoints int }

func newSheetScore(m *rules.Map) sheetScore {
	var score sheetScore
	for i := range m.Size() * m.Size() {
		if isRoad(m.At(rules.Cell{Row: i / m.Size(), Column: i % m.Size()})) {
			score.roadCells++
		}
	}
	return score
}

func isRoad(terrain rules.Terrain) bool { return terrain == rules.Road || terrain == rules.Path }

// Draw writes on an agent's sheet. What falls outside the map is dropped.
func (w *World) Draw(role rules.Role, stroke rules.Stroke) {
	for i, letter := range []byte(stroke.Letters) {
		cell := rules.Cell{Row: stroke.Row, Column: stroke.Column + i}
		before := w.points(cell)
		w.Agents[role].Sheet.Set(cell, rules.Terrain(letter), 0)
		gain := w.points(cell) - before
		w.sheets.allPoints += gain
		if isRoad(w.Map.At(cell)) {
			w.sheets.roadPoints += gain
		}
	}
}

// points scores one cell. The engineer's letter counts, or the technician's if it has none.
func (w *World) points(cell rules.Cell) int {
	for role := range w.Agents {
		switch w.Agents[role].Sheet.At(cell) {
		case rules.Unknown:
		case w.Map.At(cell):
			return 1
		default:
			return -1
		}
	}
	return 0
}

// MapScores returns the sheets' scores in percent: over the roads and paths, and over
// all cells. The first is NaN on a map with no road or path.
func (w *World) MapScores() (roads, all float64) {
	roads = math.NaN()
	if w.sheets.roadCells > 0 {
		roads = 100 * float64(w.sheets.roadPoints) / float64(w.sheets.roadCells)
	}
	return roads, 100 * float64(w.sheets.allPoints) / float64(w.Map.Size()*w.Map.Size())
}
