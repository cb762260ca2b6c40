package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// MaxSide is the most cells that a map may have on a side.
const MaxSide = 1000

// Map is a world's terrain. It never changes.
type Map struct {
	rows, columns int
	cells         []belkan.Terrain
}

// NewMap returns the map with the given rows of terrain letters, from the north.
func NewMap(rows []string) (*Map, error) {
	if len(rows) == 0 || rows[0] == "" {
		return nil, errors.New("the map is empty")
	}
	m := &Map{rows: len(rows), columns: len(rows[0])}
	if m.rows > MaxSide || m.columns > MaxSide {
		return nil, fmt.Errorf("the map has %d rows of %d cells, and the limit is %d a side",
			m.rows, m.columns, MaxSide)
	}
	m.cells = make([]belkan.Terrain, 0, m.rows*m.columns)
	for r, row := range rows {
		if len(row) != m.columns {
			return nil, fmt.Errorf("row %d of the map has %d cells, and row 0 has %d", r, len(row), m.columns)
		}
		for c, t := range []belkan.Terrain(row) {
			if !t.Valid() {
				return nil, fmt.Errorf("row %d, column %d of the map is %q, which is no terrain", r, c, rune(t))
			}
			m.cells = append(m.cells, t)
		}
	}
	return m, nil
}

// Size returns the map's height and width.
func (m *Map) Size() (rows, columns int) { return m.rows, m.columns }

// At returns a cell's terrain. Off the map it is a precipice.
func (m *Map) At(c belkan.Cell) belkan.Terrain {
	if !m.contains(c) {
		return belkan.Precipice
	}
	return m.cells[m.index(c)]
}

// Rows returns the map in the form that NewMap takes.
func (m *Map) Rows() []string {
	rows := make([]string, 0, m.rows)
	for row := range slices.Chunk(m.cells, m.columns) {
		rows = append(rows, string(row))
	}
	return rows
}

// Percent scores a sheet against the map.
func (m *Map) Percent(sheet *belkan.Sheet, rules belkan.Ruleset) float64 {
	right, wrong := 0, 0
	for i, truth := range m.cells {
		switch drawn := sheet.At(m.cell(i)); {
		case drawn == truth:
			right++
		case drawn != belkan.Unknown:
			wrong++
		}
	}
	return m.Score(right, wrong, rules)
}

// Score is Percent for a sheet with so many right and wrong cells. Under Missions
// a wrong cell costs more than a blank one.
func (m *Map) Score(right, wrong int, rules belkan.Ruleset) float64 {
	outOf := len(m.cells)
	if rules == belkan.Missions {
		outOf += 2 * wrong
	}
	return float64(100*right) / float64(outOf)
}

func (m *Map) contains(c belkan.Cell) bool {
	return c.Row >= 0 && c.Row < m.rows && c.Column >= 0 && c.Column < m.columns
}

func (m *Map) index(c belkan.Cell) int { return c.Row*m.columns + c.Column }

func (m *Map) cell(index int) belkan.Cell {
	return belkan.Cell{Row: index / m.columns, Column: index % m.columns}
}
