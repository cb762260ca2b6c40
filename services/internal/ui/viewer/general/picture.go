package general

import (
	"maps"
	"slices"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
)

// maxLegendEntries bounds the legend of a game that makes up new labels as it goes.
const maxLegendEntries = 40

// pictureEncoder writes a game's own frames. Beside the cells, a frame has these texts:
// "text" and "caption" as the game gave them, "marks" for each grid, and "legend" with
// the looks whose labels have not come before.
type pictureEncoder struct {
	w        *frames.Writer
	pictured frames.Field // 1 once the game has sent a text or a grid
	cells    cellEncoder

	shown  picture.Picture
	listed map[string]bool // the labels in the legend
}

func newPictureEncoder(w *frames.Writer) *pictureEncoder {
	return &pictureEncoder{
		w:        w,
		pictured: w.Number("pictured"),
		cells:    cellEncoder{w: w, keyframe: w.Number("keyframe")},
		listed:   map[string]bool{"": true},
	}
}

func (e *pictureEncoder) encode(frame *gamev1.Frame) {
	e.shown.Apply(frame)
	e.w.SetText("text", e.shown.Text)
	e.w.SetText("caption", e.shown.Caption)
	if e.shown.Text != "" || len(e.shown.Grids) > 0 {
		e.w.Set(e.pictured, 1)
	}
	if len(e.shown.Grids) == 0 {
		return
	}
	e.cells.encode(e.shown.Grids)

	var all []marks
	var looks []look
	for _, grid := range e.shown.Grids {
		legend := grid.Latest.GetLegend()
		for _, key := range slices.Sorted(maps.Keys(legend)) {
			looks = append(looks, cellLook(legend[key]))
		}
		own := newMarks(grid.Latest)
		all = append(all, own)
		looks = append(looks, own.looks()...)
	}
	e.w.SetText("marks", toJSON(all))
	e.encodeLegend(looks)
}

func (e *pictureEncoder) encodeLegend(looks []look) {
	var added []look
	for _, entry := range looks {
		if !e.listed[entry.Label] && len(e.listed) <= maxLegendEntries {
			e.listed[entry.Label] = true
			added = append(added, entry)
		}
	}
	if added != nil {
		e.w.SetText("legend", toJSON(added))
	}
}
