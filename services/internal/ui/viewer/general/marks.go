package general

import (
	"cmp"
	"fmt"
	"math"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
)

// This file has the parts of a grid that are for one frame. Each type has the same name
// in web/types.d.ts.

// farthest bounds a coordinate, since JSON has no infinity.
const farthest = 1e4

// look is how anything is drawn.
type look struct {
	Color  string `json:"color,omitempty"`
	Shape  string `json:"shape"`
	Symbol string `json:"symbol,omitempty"`
	Label  string `json:"label,omitempty"`
}

type marks struct {
	Tokens []token `json:"tokens,omitempty"`
	Lines  []path  `json:"lines,omitempty"`
	Areas  []path  `json:"areas,omitempty"`
	Clicks []click `json:"clicks,omitempty"`
}

// point is a row and a column.
type point [2]float64

type token struct {
	look
	ID      string   `json:"id,omitempty"`
	At      point    `json:"at"`
	From    *point   `json:"from,omitempty"`
	Heading *float64 `json:"heading,omitempty"`
}

// path is a line or an area.
type path struct {
	look
	Points []point `json:"points"`
	Width  float64 `json:"width,omitempty"`
}

type click struct {
	Row    *uint32 `json:"row,omitempty"`
	Column *uint32 `json:"column,omitempty"`
	Move   any     `json:"move"`
}

func newMarks(grid *gamev1.Grid) marks {
	var m marks
	for _, t := range grid.GetTokens() {
		m.Tokens = append(m.Tokens, newToken(t))
	}
	for _, line := range grid.GetLines() {
		style := look{Color: hexColor(line.GetColor()), Shape: "line", Label: line.GetLabel()}
		if line.GetDashed() {
			style.Shape = "dashes"
		}
		m.Lines = append(
			m.Lines,
			path{look: style, Points: newPoints(line.GetPoints()), Width: finite(line.GetWidth())},
		)
	}
	for _, area := range grid.GetAreas() {
		style := look{Color: hexColor(area.GetColor()), Shape: "area", Label: area.GetLabel()}
		m.Areas = append(m.Areas, path{look: style, Points: newPoints(area.GetCells())})
	}
	for _, c := range grid.GetClicks() {
		m.Clicks = append(m.Clicks, click{Row: c.Row, Column: c.Column, Move: c.GetMove().AsInterface()})
	}
	return m
}

// looks returns the look of each token, line and area.
func (m marks) looks() []look {
	var looks []look
	for _, t := range m.Tokens {
		looks = append(looks, t.look)
	}
	for _, line := range m.Lines {
		looks = append(looks, line.look)
	}
	for _, area := range m.Areas {
		looks = append(looks, area.look)
	}
	return looks
}

func newToken(t *gamev1.Token) token {
	made := token{
		look: look{
			Color:  hexColor(t.GetColor()),
			Shape:  cmp.Or(t.GetShape(), "circle"),
			Symbol: t.GetSymbol(),
			Label:  t.GetLabel(),
		},
		ID: t.GetId(),
		At: point{finite(t.GetRow()), finite(t.GetColumn())},
	}
	if t.GetFrom() != nil {
		made.From = new(newPoint(t.GetFrom()))
	}
	if t.Heading != nil {
		made.Heading = new(finite(t.GetHeading()))
	}
	return made
}

func cellLook(cell *gamev1.Look) look {
	made := look{Color: hexColor(cell.GetColor()), Shape: "cell", Symbol: cell.GetSymbol(), Label: cell.GetLabel()}
	if cell.GetShape() == "circle" {
		made.Shape = "hole"
	}
	return made
}

func newPoint(p *gamev1.Point) point { return point{finite(p.GetRow()), finite(p.GetColumn())} }

func newPoints(points []*gamev1.Point) []point {
	made := make([]point, len(points))
	for i, p := range points {
		made[i] = newPoint(p)
	}
	return made
}

func finite(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return max(-farthest, min(value, farthest))
}

// hexColor returns "#rrggbbaa", or "" for text that is not a colour. So a page never gets
// a game's own text as a colour.
func hexColor(text string) string {
	c, ok := picture.ParseColor(text)
	if !ok {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}
