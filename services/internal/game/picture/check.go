package picture

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// The limits of a frame.
const (
	// MaxSide is the most rows, and the most columns, of a grid.
	MaxSide = 256
	// MaxPanels is the most grids beside the main one.
	MaxPanels = 6

	maxHeight = 9
)

// Check returns the first part of a frame that cannot be drawn as its author meant, in
// words for that author. It returns nil for a nil frame.
func Check(frame *gamev1.Frame) error {
	if panels := len(frame.GetPanels()); panels > MaxPanels {
		return fmt.Errorf("the frame has %d panels, and the limit is %d", panels, MaxPanels)
	}
	for i, grid := range gridsOf(frame) {
		err := checkGrid(grid)
		switch {
		case err == nil:
		case i == 0:
			return fmt.Errorf("the frame's grid: %w", err)
		default:
			return fmt.Errorf("the frame's panel %d: %w", i, err)
		}
	}
	return nil
}

func checkGrid(grid *gamev1.Grid) error {
	rows := len(grid.GetRows())
	columns := widthOf(grid.GetRows())
	if max(rows, columns) > MaxSide {
		return fmt.Errorf("it has %d rows and %d columns, and the limit of each is %d", rows, columns, MaxSide)
	}
	colors := []string{grid.GetBackground()}
	for _, key := range slices.Sorted(maps.Keys(grid.GetLegend())) {
		look := grid.GetLegend()[key]
		if utf8.RuneCountInString(key) != 1 {
			return fmt.Errorf("the legend's key %.40q is not one character", key)
		}
		if err := checkShape(look.GetShape(), "square", "circle"); err != nil {
			return err
		}
		colors = append(colors, look.GetColor())
	}
	for _, token := range grid.GetTokens() {
		if err := checkShape(token.GetShape(), "circle", "square", "triangle", "none"); err != nil {
			return err
		}
		colors = append(colors, token.GetColor())
	}
	for _, line := range grid.GetLines() {
		colors = append(colors, line.GetColor())
	}
	for _, area := range grid.GetAreas() {
		colors = append(colors, area.GetColor())
	}
	for _, text := range colors {
		if _, ok := ParseColor(text); !ok && text != "" {
			return fmt.Errorf(`%.40q is not a colour: use a CSS name such as "gold", or "#rrggbb"`, text)
		}
	}
	return nil
}

func checkShape(shape string, known ...string) error {
	if shape == "" || slices.Contains(known, shape) {
		return nil
	}
	return fmt.Errorf("%.40q is not a shape: use one of %q", shape, known)
}
