package landscape

import (
	"iter"
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// sight is how far the cone reaches, on any side once the player has turned round.
const sight = 3

// area is a rectangle of cells.
type area struct{ top, left, height, width int }

func areaOf(at belkan.Cell) area { return area{top: at.Row, left: at.Column, height: 1, width: 1} }

func (a area) grown(n int) area {
	return area{top: a.top - n, left: a.left - n, height: a.height + 2*n, width: a.width + 2*n}
}

func (a area) contains(at belkan.Cell) bool {
	return at.Row >= a.top && at.Row < a.top+a.height && at.Column >= a.left && at.Column < a.left+a.width
}

func (a area) nearest(to belkan.Cell) belkan.Cell {
	return belkan.Cell{
		Row:    min(max(to.Row, a.top), a.top+a.height-1),
		Column: min(max(to.Column, a.left), a.left+a.width-1),
	}
}

func (a area) all() iter.Seq[belkan.Cell] {
	return func(yield func(belkan.Cell) bool) {
		for row := range a.height {
			for column := range a.width {
				if !yield(belkan.Cell{Row: a.top + row, Column: a.left + column}) {
					return
				}
			}
		}
	}
}

// divided returns a as n by n parts, row by row.
func (a area) divided(n int) []area {
	var parts []area
	for at := range (area{top: 0, left: 0, height: n, width: n}).all() {
		top, left := at.Row*a.height/n, at.Column*a.width/n
		parts = append(
			parts,
			area{
				top:    a.top + top,
				left:   a.left + left,
				height: (at.Row+1)*a.height/n - top,
				width:  (at.Column+1)*a.width/n - left,
			},
		)
	}
	return parts
}

func around(at belkan.Cell) [4]belkan.Cell {
	return [4]belkan.Cell{
		at.Toward(belkan.North, 1),
		at.Toward(belkan.East, 1),
		at.Toward(belkan.South, 1),
		at.Toward(belkan.West, 1),
	}
}

// grid is a rectangle of terrain.
type grid struct {
	height, width int
	cells         []belkan.Terrain
}

func (g grid) whole() area { return area{top: 0, left: 0, height: g.height, width: g.width} }

func (g grid) index(at belkan.Cell) int { return at.Row*g.width + at.Column }

func (g grid) at(at belkan.Cell) belkan.Terrain {
	if !g.whole().contains(at) {
		return belkan.Precipice
	}
	return g.cells[g.index(at)]
}

func (g grid) set(at belkan.Cell, t belkan.Terrain) { g.cells[g.index(at)] = t }

func (g grid) fill(a area, t belkan.Terrain) {
	for at := range a.all() {
		g.set(at, t)
	}
}

func (g grid) touches(at belkan.Cell, t belkan.Terrain) bool {
	for _, next := range around(at) {
		if g.at(next) == t {
			return true
		}
	}
	return false
}

// isWalkable reports whether terrain can be walked with empty hands.
func isWalkable(t belkan.Terrain) bool {
	return t == belkan.Earth || t == belkan.Stone || t == belkan.GPS
}

// isPassable reports whether terrain can be walked with the right item.
func isPassable(t belkan.Terrain) bool { return t != belkan.Wall && t != belkan.Precipice }

// flood marks and returns the cells not yet marked that can be walked to from start.
func (g grid) flood(start belkan.Cell, marked []bool, allows func(belkan.Terrain) bool) []belkan.Cell {
	var found []belkan.Cell
	visit := func(at belkan.Cell) {
		if g.whole().contains(at) && !marked[g.index(at)] && allows(g.at(at)) {
			marked[g.index(at)] = true
			found = append(found, at)
		}
	}
	visit(start)
	for done := 0; done < len(found); {
		for _, next := range around(found[done]) {
			visit(next)
		}
		done++
	}
	return found
}

// reachable marks the cells on which a player with every item can stand.
func (g grid) reachable() []bool {
	marked := make([]bool, len(g.cells))
	for at := range g.whole().all() {
		if g.at(at) == belkan.Earth {
			g.flood(at, marked, isPassable)
		}
	}
	return marked
}

func (g grid) isSeen(at belkan.Cell, reachable []bool) bool {
	for from := range areaOf(at).grown(sight).all() {
		if g.whole().contains(from) && reachable[g.index(from)] {
			return true
		}
	}
	return false
}

// CountVisible returns how many cells of a map a player with every item can see.
func CountVisible(rows []string) int {
	g := grid{height: len(rows), width: len(rows[0]), cells: []belkan.Terrain(strings.Join(rows, ""))}
	reachable, count := g.reachable(), 0
	for at := range g.whole().all() {
		if g.isSeen(at, reachable) {
			count++
		}
	}
	return count
}
