package picture

import (
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
)

// wrong marks a cell of a sheet that differs from the map.
const wrong belkan.Terrain = '!'

const gutter = "   "

var palette = []struct {
	terrain    belkan.Terrain
	name       string
	ink, paper color
}{
	{belkan.Earth, "earth", 137, 180}, {belkan.Stone, "stone", 244, 250}, {belkan.GPS, "GPS", 16, 226},
	{belkan.Doorway, "door", 16, 208}, {belkan.Forest, "forest", 71, 28}, {belkan.Water, "water", 117, 32},
	{belkan.Wall, "wall", 137, 94}, {belkan.Precipice, "precipice", 238, 16},
	{belkan.Unknown, "unknown", 243, 239}, {wrong, "wrong", 231, 199},
}

func colors(t belkan.Terrain) (ink, paper color) {
	for _, entry := range palette {
		if entry.terrain == t {
			return entry.ink, entry.paper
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

// Map draws a map, with a legend.
func Map(terrain *world.Map, style Style) string {
	p := truth(terrain)
	p.title = ""
	return sideBySide(style, p)
}

func truth(terrain *world.Map) panel {
	rows, columns := terrain.Size()
	return panel{"the map", rows, columns, terrain.At}
}

func drawing(terrain *world.Map, sheet *belkan.Sheet) panel {
	rows, columns := terrain.Size()
	return panel{"the agent's sheet", rows, columns, func(c belkan.Cell) belkan.Terrain {
		drawn := sheet.At(c)
		if drawn != belkan.Unknown && drawn != terrain.At(c) {
			return wrong
		}
		return drawn
	}}
}

// scale is how cells map to characters.
type scale struct {
	repeat int  // characters a cell; two make it square
	stride int  // cells that one stands for, each way
	blocks bool // two rows a line, as coloured half blocks with no letters
}

// fit returns the largest scale at which a number of panels fit across the terminal.
func fit(style Style, panels, columns int) scale {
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
func sideBySide(style Style, panels ...panel) string {
	rows, columns := panels[0].rows, panels[0].columns
	s := fit(style, len(panels), columns)
	c := &canvas{style: style}
	var titles string
	for _, p := range panels {
		titles += fmt.Sprintf("%-*s%s", (columns+s.stride-1)/s.stride*s.repeat, p.title, gutter)
	}
	if titles = strings.TrimSpace(titles); titles != "" {
		c.plain(titles + "\n")
	}

	lineRows := s.stride
	if s.blocks {
		lineRows *= 2
	}
	shown := map[belkan.Terrain]bool{}
	for row := 0; row < rows; row += lineRows {
		for i, p := range panels {
			if i > 0 {
				c.plain(gutter)
			}
			p.drawLine(c, row, s, shown)
		}
		c.plain("\n")
	}
	legend(c, shown)
	if s.stride > 1 {
		c.plain(fmt.Sprintf("One cell in %d is shown each way; a wider window shows more.\n", s.stride))
	}
	return c.String()
}

func (p panel) drawLine(c *canvas, row int, s scale, shown map[belkan.Terrain]bool) {
	for column := 0; column < p.columns; column += s.stride {
		t := p.at(belkan.Cell{Row: row, Column: column})
		ink, paper := colors(t)
		shown[t] = true
		if !s.blocks {
			c.paint(ink, paper, fmt.Sprintf("%-*c", s.repeat, t))
			continue
		}
		below := p.at(belkan.Cell{Row: min(row+s.stride, p.rows-1), Column: column})
		_, lower := colors(below)
		shown[below] = true
		c.paint(paper, lower, "▀")
	}
}

func legend(c *canvas, shown map[belkan.Terrain]bool) {
	gap := ""
	for _, entry := range palette {
		if shown[entry.terrain] {
			c.plain(gap)
			c.paint(entry.ink, entry.paper, string(entry.terrain))
			c.plain(" " + entry.name)
			gap = "  "
		}
	}
	c.plain("\n")
}
