package general

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
)

// wholeGrid is the type WholeGrid of web/types.d.ts.
type wholeGrid struct {
	Title      string        `json:"title"`
	Background string        `json:"background"`
	Looks      map[rune]look `json:"looks"`
	Rows       int           `json:"rows"`
	Columns    int           `json:"columns"`
	Characters []rune        `json:"characters"`
	Heights    []int         `json:"heights"`
}

// cellEncoder writes the part of a picture that lasts. A keyframe has the text "grids",
// with every grid whole. Another frame may have the text "changes", with four numbers for
// each cell that changed: its grid, its index, its character and its height.
//
// A new keyframe is written once there have been as many changes as there are cells. So a
// page reaches any frame for at most twice the work of reading one picture.
type cellEncoder struct {
	w        *frames.Writer
	keyframe frames.Field // the number of the last one

	sent    []picture.Grid // the grids as the page has them
	changes int            // since the last keyframe
}

func (e *cellEncoder) encode(grids []*picture.Grid) {
	if !slices.EqualFunc(grids, e.sent, differOnlyInCells) {
		e.encodeKeyframe(grids)
		return
	}
	var changes []int
	cells := 0
	for g, grid := range grids {
		cells += len(grid.Cells)
		sent := e.sent[g].Cells
		for i, cell := range grid.Cells {
			if cell != sent[i] {
				changes = append(changes, g, i, int(cell.Character), cell.Height)
				sent[i] = cell
				e.changes++
			}
		}
	}
	if e.changes > cells {
		e.encodeKeyframe(grids)
	} else if changes != nil {
		e.w.SetText("changes", toJSON(changes))
	}
}

func differOnlyInCells(now *picture.Grid, sent picture.Grid) bool {
	sameLook := func(a, b *gamev1.Look) bool { return a == b || proto.Equal(a, b) }
	return now.Rows == sent.Rows && now.Columns == sent.Columns &&
		now.Title == sent.Title && now.Background == sent.Background &&
		maps.EqualFunc(now.Legend, sent.Legend, sameLook)
}

func (e *cellEncoder) encodeKeyframe(grids []*picture.Grid) {
	e.sent = nil
	e.changes = 0
	var whole []wholeGrid
	for _, grid := range grids {
		copied := *grid
		copied.Cells = slices.Clone(grid.Cells)
		e.sent = append(e.sent, copied)
		whole = append(whole, newWholeGrid(grid))
	}
	e.w.Set(e.keyframe, e.w.Frame())
	e.w.SetText("grids", toJSON(whole))
}

func newWholeGrid(grid *picture.Grid) wholeGrid {
	whole := wholeGrid{
		Title:      grid.Title,
		Background: hexColor(grid.Background),
		Looks:      map[rune]look{},
		Rows:       grid.Rows,
		Columns:    grid.Columns,
		Characters: make([]rune, len(grid.Cells)),
		Heights:    make([]int, len(grid.Cells)),
	}
	for key, cell := range grid.Legend {
		if characters := []rune(key); len(characters) == 1 {
			whole.Looks[characters[0]] = cellLook(cell)
		}
	}
	for i, cell := range grid.Cells {
		whole.Characters[i] = cell.Character
		whole.Heights[i] = cell.Height
	}
	return whole
}
