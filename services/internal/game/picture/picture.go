// Package picture follows the frames that a game sends. A frame may leave out what has
// not changed, so a Picture adds them up. The viewer and the terminal both draw from it.
package picture

import (
	"slices"
	"unicode/utf8"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// Source is a game.Instance that has frames.
type Source interface {
	// Frame returns the frame of the present state, or nil if that state has none.
	Frame() *gamev1.Frame
}

// NoHeight is the height of a cell that has none.
const NoHeight = -1

// Picture is what there is to see after some frames. The zero value is empty.
type Picture struct {
	Text, Caption string
	// Grids has the main grid, and then the panels.
	Grids []*Grid
}

// Cell is one cell of a grid.
type Cell struct {
	Character rune
	Height    int
}

// Grid is a board or a map, with all that has lasted from earlier frames.
type Grid struct {
	Title, Background string
	Legend            map[string]*gamev1.Look
	Rows, Columns     int
	// Cells is in reading order. A short row is filled with spaces.
	Cells []Cell
	// Latest is the grid in the last frame, for its tokens, lines, areas and clicks.
	Latest *gamev1.Grid
}

// Apply moves the picture on to the next frame. A nil frame only ends the caption.
//
// A record may come from anywhere, so this accepts any frame. It leaves out the parts
// that are outside a grid or past a limit.
func (p *Picture) Apply(frame *gamev1.Frame) {
	p.Caption = frame.GetCaption()
	if frame == nil {
		return
	}
	p.Text = frame.GetText()
	next := gridsOf(frame)
	next = next[:min(len(next), 1+MaxPanels)]
	for len(p.Grids) < len(next) {
		p.Grids = append(p.Grids, new(Grid))
	}
	for i, grid := range p.Grids {
		if i < len(next) {
			grid.apply(next[i])
		} else {
			grid.Latest = nil
		}
	}
}

// gridsOf returns a frame's main grid, which may be nil, and then its panels.
func gridsOf(frame *gamev1.Frame) []*gamev1.Grid {
	if frame.GetGrid() == nil && len(frame.GetPanels()) == 0 {
		return nil
	}
	return append([]*gamev1.Grid{frame.GetGrid()}, frame.GetPanels()...)
}

func (g *Grid) apply(next *gamev1.Grid) {
	g.Latest = next
	if next.GetTitle() != "" {
		g.Title = next.GetTitle()
	}
	if next.GetBackground() != "" {
		g.Background = next.GetBackground()
	}
	if len(next.GetLegend()) > 0 {
		g.Legend = next.GetLegend()
	}
	if len(next.GetRows()) > 0 {
		g.setRows(next.GetRows())
	}
	if len(next.GetHeights()) > 0 {
		g.setHeights(next.GetHeights())
	}
	for _, change := range next.GetChanges() {
		g.change(change)
	}
}

// setRows replaces the characters. The heights stay, unless the size changes.
func (g *Grid) setRows(rows []string) {
	rows = rows[:min(len(rows), MaxSide)]
	columns := min(widthOf(rows), MaxSide)
	if len(rows) != g.Rows || columns != g.Columns {
		g.Rows = len(rows)
		g.Columns = columns
		g.Cells = slices.Repeat([]Cell{{Height: NoHeight}}, g.Rows*g.Columns)
	}
	for row, text := range rows {
		characters := []rune(text)
		for column := range g.Columns {
			g.At(row, column).Character = runeAt(characters, column)
		}
	}
}

func (g *Grid) setHeights(rows []string) {
	for row := range g.Rows {
		var digits []rune
		if row < len(rows) {
			digits = []rune(rows[row])
		}
		for column := range g.Columns {
			cell := g.At(row, column)
			cell.Height = NoHeight
			if digit := runeAt(digits, column); digit >= '0' && digit <= '9' {
				cell.Height = int(digit - '0')
			}
		}
	}
}

func (g *Grid) change(change *gamev1.Change) {
	if change.GetRow() >= uint32(g.Rows) || change.GetColumn() >= uint32(g.Columns) {
		return
	}
	cell := g.At(int(change.GetRow()), int(change.GetColumn()))
	if change.GetCell() != "" {
		cell.Character, _ = utf8.DecodeRuneInString(change.GetCell())
	}
	if change.Height != nil {
		cell.Height = int(min(change.GetHeight(), maxHeight))
	}
}

// At returns a cell, which must be in the grid.
func (g *Grid) At(row, column int) *Cell { return &g.Cells[row*g.Columns+column] }

func widthOf(rows []string) int {
	width := 0
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	return width
}

func runeAt(row []rune, column int) rune {
	if column < len(row) {
		return row[column]
	}
	return ' '
}
