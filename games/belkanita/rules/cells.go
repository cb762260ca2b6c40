package rules

import "iter"

// Cells yields the map's cells, row by row.
func (m *Map) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := range m.size {
			for column := range m.size {
				if !yield(Cell{row, column}) {
					return
				}
			}
		}
	}
}

// Find returns the cells of a terrain, row by row.
func (m *Map) Find(terrain Terrain) []Cell {
	var cells []Cell
	for i, t := range m.terrain {
		if t == terrain {
			cells = append(cells, Cell{i / m.size, i % m.size})
		}
	}
	return cells
}
