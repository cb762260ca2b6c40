package game

import (
	"maps"
	"slices"
)

// cellsPerChange is how many cells of a whole grid take as many bytes as one change does.
const cellsPerChange = 32

// frameUpdate is a frame without what the referee already has.
type frameUpdate struct {
	Text    string        `json:"text,omitempty"`
	Grid    *gridUpdate   `json:"grid,omitempty"`
	Caption string        `json:"caption,omitempty"`
	Panels  []*gridUpdate `json:"panels,omitempty"`
}

type gridUpdate struct {
	Grid
	Changes []change `json:"changes,omitempty"`
}

type change struct {
	Row    int    `json:"row,omitempty"`
	Column int    `json:"column,omitempty"`
	Cell   string `json:"cell,omitempty"`
	Height *int   `json:"height,omitempty"`
}

// frameHistory holds the lasting parts of the latest frame's grids.
type frameHistory struct {
	grid   Grid
	panels []Grid
}

func (h *frameHistory) update(frame Frame) *frameUpdate {
	update := &frameUpdate{Text: frame.Text, Caption: frame.Caption}
	if frame.Grid == nil {
		h.grid = Grid{}
	} else {
		update.Grid = updateGrid(&h.grid, *frame.Grid)
	}
	panels := make([]Grid, len(frame.Panels))
	copy(panels, h.panels)
	h.panels = panels
	for i, panel := range frame.Panels {
		update.Panels = append(update.Panels, updateGrid(&h.panels[i], panel))
	}
	return update
}

// updateGrid returns what turns the grid that was sent into the next one, and remembers that one.
func updateGrid(sent *Grid, next Grid) *gridUpdate {
	update := &gridUpdate{Grid: next}
	if cells, ok := changedCells(sent.Rows, next.Rows); ok {
		update.Rows = nil
		update.Changes = cells
	}
	if cells, ok := changedCells(sent.Heights, next.Heights); ok {
		update.Heights = nil
		for _, cell := range cells {
			height := int(cell.Cell[0] - '0')
			update.Changes = append(update.Changes, change{Row: cell.Row, Column: cell.Column, Height: &height})
		}
	}
	if maps.Equal(sent.Legend, next.Legend) {
		update.Legend = nil
	} else {
		sent.Legend = maps.Clone(next.Legend)
	}
	sent.Rows = slices.Clone(next.Rows)
	sent.Heights = slices.Clone(next.Heights)
	return update
}

// changedCells lists the cells that differ. It reports false if the shape has changed, or if the
// whole rows are shorter than the list.
func changedCells(before, after []string) ([]change, bool) {
	if len(before) != len(after) {
		return nil, false
	}
	var changes []change
	size := 0
	for row := range after {
		size += len(after[row])
		if before[row] == after[row] {
			continue
		}
		oldCells, newCells := []rune(before[row]), []rune(after[row])
		if len(oldCells) != len(newCells) {
			return nil, false
		}
		for column, cell := range newCells {
			if cell != oldCells[column] {
				changes = append(changes, change{Row: row, Column: column, Cell: string(cell)})
			}
		}
	}
	return changes, len(changes)*cellsPerChange <= size
}
