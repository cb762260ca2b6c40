package mapview

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
)

// wrong marks a cell of a sheet that differs from the map.
const wrong belkan.Terrain = '!'

const gutter = "   "

var palette = []struct {
	terrain                belkan.Terrain
	name                   string
	foreground, background terminal.Color
}{
	{terrain: belkan.Earth, name: "earth", foreground: 137, background: 180},
	{terrain: belkan.Stone, name: "stone", foreground: 244, background: 250},
	{terrain: belkan.GPS, name: "GPS", foreground: 16, background: 226},
	{terrain: belkan.Doorway, name: "door", foreground: 16, background: 208},
	{terrain: belkan.Forest, name: "forest", foreground: 71, background: 28},
	{terrain: belkan.Water, name: "water", foreground: 117, background: 32},
	{terrain: belkan.Wall, name: "wall", foreground: 137, background: 94},
	{terrain: belkan.Precipice, name: "precipice", foreground: 238, background: 16},
	{terrain: belkan.Unknown, name: "unknown", foreground: 243, background: 239},
	{terrain: wrong, name: "wrong", foreground: 231, background: 199},
}

func colors(t belkan.Terrain) (foreground, background terminal.Color) {
	for _, entry := range palette {
		if entry.terrain == t {
			return entry.foreground, entry.background
		}
	}
	return 0, 0
}

// panel is a titled grid of terrain.
type panel struct {
	title         string
	rows, columns int
	at            func(belkan.Cell) belkan.Terrain
}

// Draw draws a map, with a legend.
func Draw(terrain *world.Map, style terminal.Style) string {
	p := mapPanel(terrain)
	p.title = ""
	return sideBySide(style, p)
}

// DrawWithSheet draws a map beside an agent's sheet, on which the wrong cells are marked.
func DrawWithSheet(terrain *world.Map, sheet *belkan.Sheet, style terminal.Style) string {
	return sideBySide(style, mapPanel(terrain), sheetPanel(terrain, sheet))
}

func mapPanel(terrain *world.Map) panel {
	rows, columns := terrain.Size()
	return panel{title: "the map", rows: rows, columns: columns, at: terrain.At}
}

func sheetPanel(terrain *world.Map, sheet *belkan.Sheet) panel {
	rows, columns := terrain.Size()
	at := func(c belkan.Cell) belkan.Terrain {
		drawn := sheet.At(c)
		if drawn != belkan.Unknown && drawn != terrain.At(c) {
			return wrong
		}
		return drawn
	}
	return panel{title: "the agent's sheet", rows: rows, columns: columns, at: at}
}

// scale is how cells map to characters.
type scale struct {
	repeat int  // characters for each cell; two make it look square
	stride int  // one cell in this many is shown, across and down
	blocks bool // two rows on each line, as coloured half blocks with no letters
}

// fit returns the largest scale at which a number of panels fit across the terminal.
func fit(style terminal.Style, panels, columns int) scale {
	room := max(1, (style.Width-len(gutter)*(panels-1))/panels)
	switch {
	case style.Width == 0:
		return scale{repeat: 1, stride: 1}
	case style.Color && 2*columns <= room:
		return scale{repeat: 2, stride: 1}
	}
	return scale{repeat: 1, stride: (columns + room - 1) / room, blocks: style.Color}
}

// sideBySide draws panels of one size.
func sideBySide(style terminal.Style, panels ...panel) string {
	rows, columns := panels[0].rows, panels[0].columns
	s := fit(style, len(panels), columns)
	c := &terminal.Canvas{Style: style}
	var titles string
	for _, p := range panels {
		titles += fmt.Sprintf("%-*s%s", (columns+s.stride-1)/s.stride*s.repeat, p.title, gutter)
	}
	titles = strings.TrimSpace(titles)
	if titles != "" {
		c.Plain(titles + "\n")
	}

	lineRows := s.stride
	if s.blocks {
		lineRows *= 2
	}
	shown := map[belkan.Terrain]bool{}
	for row := 0; row < rows; row += lineRows {
		for i, p := range panels {
			if i > 0 {
				c.Plain(gutter)
			}
			p.drawLine(c, row, s, shown)
		}
		c.Plain("\n")
	}
	legend(c, shown)
	if s.stride > 1 {
		c.Plain(fmt.Sprintf("One cell in %d is shown each way; a wider window shows more.\n", s.stride))
	}
	return c.String()
}

func (p panel) drawLine(c *terminal.Canvas, row int, s scale, shown map[belkan.Terrain]bool) {
	for column := 0; column < p.columns; column += s.stride {
		t := p.at(belkan.Cell{Row: row, Column: column})
		foreground, background := colors(t)
		shown[t] = true
		if !s.blocks {
			c.Colored(foreground, background, fmt.Sprintf("%-*c", s.repeat, t))
			continue
		}
		below := p.at(belkan.Cell{Row: min(row+s.stride, p.rows-1), Column: column})
		_, lower := colors(below)
		shown[below] = true
		c.Colored(background, lower, "▀")
	}
}

func legend(c *terminal.Canvas, shown map[belkan.Terrain]bool) {
	gap := ""
	for _, entry := range palette {
		if shown[entry.terrain] {
			c.Plain(gap)
			c.Colored(entry.foreground, entry.background, string(entry.terrain))
			c.Plain(" " + entry.name)
			gap = "  "
		}
	}
	c.Plain("\n")
}
