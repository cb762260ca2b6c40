package terminal

import (
	"image/color"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
)

// maxTextBytes bounds a frame's text and its caption.
const maxTextBytes = 16 << 10

// tile is one cell of a grid, as a terminal shows it.
type tile struct {
	character rune
	// Each of the colours is empty if the game gave none.
	ink, ground string
}

// drawFrame draws a game's own picture: its main grid, its text and its caption.
func drawFrame(shown *picture.Picture, style Style) string {
	canvas := Canvas{Style: style}
	if len(shown.Grids) > 0 {
		drawGrid(&canvas, shown.Grids[0])
	}
	for _, text := range []string{shown.Text, shown.Caption} {
		text = strings.TrimRight(plain.Lines(text, maxTextBytes), "\n")
		if text != "" {
			canvas.Plain(text + "\n")
		}
	}
	return canvas.String()
}

// drawGrid gives a cell two columns if there is room, so that it is about square. It
// leaves out a grid that is wider than the terminal.
func drawGrid(canvas *Canvas, grid *picture.Grid) {
	padding := " "
	if room := canvas.Style.Width; room > 0 && 2*grid.Columns > room {
		if grid.Columns > room {
			return
		}
		padding = ""
	}
	for i, t := range tilesOf(grid, canvas.Style) {
		text := string(t.character) + padding
		if ground, ok := picture.ParseColor(t.ground); ok {
			ink, hasInk := picture.ParseColor(t.ink)
			if !hasInk {
				ink = contrasting(ground)
			}
			canvas.Colored(nearestColor(ink), nearestColor(ground), text)
		} else {
			canvas.Plain(text)
		}
		if (i+1)%grid.Columns == 0 {
			canvas.Plain("\n")
		}
	}
}

// tilesOf returns the cells of a grid in reading order, with its tokens on them.
func tilesOf(grid *picture.Grid, style Style) []tile {
	tiles := make([]tile, len(grid.Cells))
	for i, cell := range grid.Cells {
		look := grid.Legend[string(cell.Character)]
		t := tile{character: narrow(string(cell.Character)), ground: look.GetColor()}
		switch {
		case !style.Color:
		case look.GetShape() == "circle" && grid.Background != "":
			t = tile{character: '●', ink: look.GetColor(), ground: grid.Background}
		case look.GetSymbol() != "":
			t.character = narrow(look.GetSymbol(), string(cell.Character))
		default:
			if _, colored := picture.ParseColor(t.ground); colored {
				t.character = ' '
			}
		}
		tiles[i] = t
	}
	for _, token := range grid.Latest.GetTokens() {
		row := math.Round(token.GetRow())
		column := math.Round(token.GetColumn())
		inside := row >= 0 && row < float64(grid.Rows) && column >= 0 && column < float64(grid.Columns)
		if !inside {
			continue
		}
		t := &tiles[int(row)*grid.Columns+int(column)]
		if style.Color && token.GetSymbol() == "" && t.ground != "" {
			*t = tile{character: '●', ink: token.GetColor(), ground: t.ground}
		} else {
			*t = tile{character: narrow(token.GetSymbol(), token.GetLabel()), ground: token.GetColor()}
		}
	}
	return tiles
}

// narrow returns the first letter of the first text that starts with a printable character
// of one column. Any other could shift the row, or be read by the terminal as a command.
func narrow(texts ...string) rune {
	for _, text := range texts {
		first, size := utf8.DecodeRuneInString(text)
		kind := width.LookupRune(first).Kind()
		wide := kind == width.EastAsianWide || kind == width.EastAsianFullwidth
		if size > 0 && unicode.IsPrint(first) && !unicode.IsMark(first) && !wide {
			return first
		}
	}
	return '@'
}

func contrasting(c color.NRGBA) color.NRGBA {
	if gray := color.GrayModel.Convert(c).(color.Gray); gray.Y > 140 {
		return color.NRGBA{}
	}
	return color.NRGBA{R: 255, G: 255, B: 255}
}

// nearestColor picks from the terminal's cube of colours. Its six levels of red, green and
// blue are 0, 95, 135, 175, 215 and 255.
func nearestColor(c color.NRGBA) Color {
	level := func(value uint8) Color {
		if value < 48 {
			return 0
		}
		return Color(max(1, (value-35)/40))
	}
	return 16 + 36*level(c.R) + 6*level(c.G) + level(c.B)
}
