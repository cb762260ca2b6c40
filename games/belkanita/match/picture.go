package match

import (
	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
)

// A style is how one agent is drawn.
type style struct{ name, color, tint, symbol string }

var styles = [2]style{
	{name: "engineer", color: "#d6336c", tint: "#d6336c40", symbol: "E"},
	{name: "technician", color: "#4c3bcf", tint: "#4c3bcf40", symbol: "T"},
}

const (
	leakColor = "#b8ff1f"
	pipeColor = "#ff8c00"
	planColor = "#ffffff"
)

func terrainLegend() map[string]game.Look {
	return map[string]game.Look{
		"C": {Color: "#9aa0a6", Label: "road"},
		"S": {Color: "#c9a86a", Label: "path"},
		"H": {Color: "#8fc466", Label: "grass"},
		"A": {Color: "#5aa9e6", Label: "water"},
		"B": {Color: "#2d6a3e", Label: "forest"},
		"M": {Color: "#7a4b3a", Label: "wall"},
		"P": {Color: "#1d2026", Label: "precipice"},
		"D": {Color: "#c792ea", Label: "shoes", Symbol: "D"},
		"X": {Color: "#ffd43b", Label: "base", Symbol: "X"},
		"U": {Color: "#20c9b0", Label: "plant", Symbol: "U"},
	}
}

// sheetLegend has no labels for the terrains, since the map's legend has them.
func sheetLegend() map[string]game.Look {
	legend := map[string]game.Look{"?": {Color: "#e9ecef", Label: "not drawn"}}
	for letter, look := range terrainLegend() {
		legend[letter] = game.Look{Color: look.Color}
	}
	return legend
}

// picture draws a world. It keeps the rows of its grids, since few of them change in a step.
type picture struct {
	world  *world.World
	grid   game.Grid
	sheets []game.Grid // only where the map is unknown
	pipes  [][]game.Point
}

func newPicture(w *world.World) *picture {
	p := &picture{world: w, grid: game.Grid{Legend: terrainLegend()}}
	p.grid.Rows, p.grid.Heights = w.Map.Rows()
	if !rules.KnownMap(w.Case.Level) {
		for role, agent := range w.Agents {
			rows, _ := agent.Sheet.Rows()
			title := "The " + styles[role].name + "'s sheet"
			p.sheets = append(p.sheets, game.Grid{Title: title, Rows: rows, Legend: sheetLegend()})
		}
	}
	return p
}

// update follows the step that the world has just played.
func (p *picture) update(move rules.Move) {
	w := p.world
	if engineer := w.Agents[rules.Engineer]; engineer.Action == rules.Dig || engineer.Action == rules.Raise {
		_, p.grid.Heights = w.Map.Rows()
	}
	if joined := w.Joined(); joined != nil {
		p.addPipe(point(joined[rules.Technician]), point(joined[rules.Engineer]))
	}
	choices := []rules.Choice{move.Engineer, move.Technician}
	for role, sheet := range p.sheets {
		for _, stroke := range choices[role].Draw {
			if stroke.Row >= 0 && stroke.Row < len(sheet.Rows) {
				sheet.Rows[stroke.Row] = w.Agents[role].Sheet.Letters(stroke.Row)
			}
		}
	}
}

// addPipe goes on with the last line if it can, so that a whole pipe is one line.
func (p *picture) addPipe(from, to game.Point) {
	if len(p.pipes) > 0 {
		last := &p.pipes[len(p.pipes)-1]
		switch end := len(*last) - 1; {
		case (*last)[end] == to && (*last)[end-1] == from: // it was there already
			return
		case (*last)[end] == from:
			*last = append(*last, to)
			return
		}
	}
	p.pipes = append(p.pipes, []game.Point{from, to})
}

func (p *picture) frame() game.Frame {
	w := p.world
	grid := p.grid
	for _, pipe := range p.pipes {
		grid.Lines = append(grid.Lines, game.Line{Points: corners(pipe), Color: pipeColor, Width: 0.35, Label: "pipe"})
	}
	for role := range w.Agents {
		p.drawAgent(&grid, &w.Agents[role])
	}
	if w.Case.Level >= 2 {
		leak := point(w.Leak)
		grid.Tokens = append(grid.Tokens, game.Token{
			ID: "leak", Row: leak.Row, Column: leak.Column, Color: leakColor, Symbol: "!", Label: "leak",
		})
	}
	return game.Frame{Grid: &grid, Panels: p.sheets, Caption: caption(w)}
}

func (p *picture) drawAgent(grid *game.Grid, agent *world.Agent) {
	s := styles[agent.Role]
	if cone := agent.Cone(); p.world.Map.Has(agent.Cell) {
		at, degrees := point(agent.Cell), 45*float64(agent.Heading)
		grid.Tokens = append(grid.Tokens, game.Token{
			ID:      s.name,
			Row:     at.Row,
			Column:  at.Column,
			Color:   s.color,
			Symbol:  s.symbol,
			Label:   s.name,
			Heading: &degrees,
		})
		grid.Areas = append(grid.Areas, game.Area{Cells: p.points(cone[1:]), Color: s.tint, Label: s.name + "'s sight"})
	}
	if route := corners(p.points(agent.Route)); len(route) > 1 {
		grid.Lines = append(
			grid.Lines,
			game.Line{Points: route, Color: s.color, Dashed: true, Label: s.name + "'s route"},
		)
	}
	var cells []rules.Cell
	for _, entry := range agent.Plan[:min(len(agent.Plan), maxPoints)] {
		cells = append(cells, entry.Cell)
		if symbol := map[int]string{-1: "−", 1: "+"}[entry.Op]; symbol != "" && p.world.Map.Has(entry.Cell) {
			at := point(entry.Cell)
			grid.Tokens = append(grid.Tokens, game.Token{Row: at.Row, Column: at.Column, Shape: "none", Symbol: symbol})
		}
	}
	if plan := corners(p.points(cells)); len(plan) > 1 {
		grid.Lines = append(grid.Lines, game.Line{Points: plan, Color: planColor, Dashed: true, Label: "pipe plan"})
	}
}

// maxPoints bounds what is drawn of a route or a plan, so that no agent can make a frame too large.
const maxPoints = 400

// points returns the cells that are on the map.
func (p *picture) points(cells []rules.Cell) []game.Point {
	cells = cells[:min(len(cells), maxPoints)]
	points := make([]game.Point, 0, len(cells))
	for _, cell := range cells {
		if p.world.Map.Has(cell) {
			points = append(points, point(cell))
		}
	}
	return points
}

// corners returns the points at which a line begins, turns or ends. They draw the same line, and
// make a frame much smaller.
func corners(points []game.Point) []game.Point {
	var kept []game.Point
	for _, next := range points {
		switch n := len(kept); {
		case n >= 1 && kept[n-1] == next:
		case n >= 2 && goesStraightOn(kept[n-2], kept[n-1], next):
			kept[n-1] = next
		default:
			kept = append(kept, next)
		}
	}
	return kept
}

func goesStraightOn(a, b, c game.Point) bool {
	down, right := b.Row-a.Row, b.Column-a.Column
	nextDown, nextRight := c.Row-b.Row, c.Column-b.Column
	return down*nextRight == right*nextDown && down*nextDown+right*nextRight > 0
}

func point(c rules.Cell) game.Point {
	return game.Point{Row: float64(c.Row), Column: float64(c.Column)}
}
