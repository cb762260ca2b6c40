package game_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/game"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// canvas is a game whose move is a number of cells to paint. It changes its rows in place.
type canvas struct {
	race
	rows, heights []string
}

func (c *canvas) LegalMoves() []int { return []int{0, 2, 400} }

func (c *canvas) Apply(cells int, random *rand.Rand) {
	paint := func(rows []string, letters []rune) {
		row := random.IntN(len(rows))
		cells := []rune(rows[row])
		cells[random.IntN(len(cells))] = letters[random.IntN(len(letters))]
		rows[row] = string(cells)
	}
	for range cells {
		paint(c.rows, []rune(".#é♞"))
		paint(c.heights, []rune("0123"))
	}
}

func (c *canvas) Frame() game.Frame {
	grid := game.Grid{Rows: c.rows, Heights: c.heights, Legend: map[string]game.Look{"#": {Color: "red"}}}
	return game.Frame{Grid: &grid, Panels: []game.Grid{grid}}
}

// addUp applies a frame's grid to the one so far, as the protocol says.
func addUp(shown, grid *gamev1.Grid) {
	if len(grid.GetRows()) > 0 {
		shown.Rows = grid.GetRows()
	}
	if len(grid.GetHeights()) > 0 {
		shown.Heights = grid.GetHeights()
	}
	for _, change := range grid.GetChanges() {
		rows, cell := shown.GetRows(), change.GetCell()
		if change.Height != nil {
			rows, cell = shown.GetHeights(), string(rune('0'+change.GetHeight()))
		}
		cells := []rune(rows[change.GetRow()])
		cells[change.GetColumn()] = []rune(cell)[0]
		rows[change.GetRow()] = string(cells)
	}
}

func TestFramesAddUpToWhatTheGameDrew(t *testing.T) {
	drawn := &canvas{
		race:    race{Turn: 1},
		rows:    slices.Repeat([]string{strings.Repeat(".", 20)}, 20),
		heights: slices.Repeat([]string{strings.Repeat("0", 20)}, 20),
	}
	c := converse(t, game.Define(func(game.Start, struct{}) (*canvas, error) { return drawn, nil }))
	first := c.beginRace(1, 1, "").GetFrame()
	shown := []*gamev1.Grid{first.GetGrid(), first.GetPanels()[0]}
	for _, cells := range slices.Repeat([]int{2, 0, 2, 400}, 20) {
		frame := c.apply(1, cells).GetState().GetFrame()
		for i, grid := range []*gamev1.Grid{frame.GetGrid(), frame.GetPanels()[0]} {
			if whole := len(grid.GetRows()) > 0; whole != (cells == 400) || len(grid.GetLegend()) > 0 {
				t.Fatalf("painting %d cells sent %v", cells, grid)
			}
			addUp(shown[i], grid)
			if !slices.Equal(shown[i].GetRows(), drawn.rows) || !slices.Equal(shown[i].GetHeights(), drawn.heights) {
				t.Fatalf("the frames add up to %v, want %v", shown[i], drawn)
			}
		}
	}
}
