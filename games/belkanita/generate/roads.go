package generate

import (
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// addRoads joins each town to the nearest one before it, and adds some roads that make loops.
func (l *landscape) addRoads(towns []rules.Cell) {
	for i := 1; i < len(towns); i++ {
		l.pave(rules.Road, towns[i], func(c rules.Cell) bool { return slices.Contains(towns[:i], c) })
	}
	for i := 2; i < len(towns); i += 3 {
		l.pave(rules.Road, towns[i], func(c rules.Cell) bool { return c == towns[i-1] })
	}
}

// addPaths leads paths from the countryside to the roads.
func (l *landscape) addPaths() {
	for _, start := range l.spreadOut(l.Size() / 5) {
		l.pave(rules.Path, start, func(c rules.Cell) bool { return l.At(c) == rules.Road })
	}
}

// pave lays the easiest way from a cell to an end, with cuttings where it would be too
// steep. A path does not replace a road.
func (l *landscape) pave(surface rules.Terrain, start rules.Cell, isEnd func(rules.Cell) bool) {
	height := l.Height(start)
	for _, cell := range l.trace(start, isEnd, l.pavingCost) {
		if l.At(cell) == rules.Road {
			height = l.Height(cell)
			continue
		}
		height = max(1, height-1, min(l.Height(cell), height+1))
		l.Set(cell, surface, height)
	}
}

func (l *landscape) pavingCost(from, to rules.Cell) int {
	rise := l.Height(to) - l.Height(from)
	slope := 40 * rise * rise * rise * rise
	switch l.At(to) {
	case rules.Road:
		return 30 + slope
	case rules.Forest:
		return 120 + slope
	case rules.Water:
		return 300 + slope
	case rules.Wall, rules.Precipice:
		return 900
	}
	return 20 + l.roughness.at(to) + slope
}

// trace returns the cheapest line of cells from a start to an end, without diagonals, or nil.
func (l *landscape) trace(
	start rules.Cell, isEnd func(rules.Cell) bool, cost func(from, to rules.Cell) int,
) []rules.Cell {
	type link struct {
		cell   rules.Cell
		before *link
	}
	done := map[rules.Cell]bool{}
	var queue route.Queue[*link]
	queue.Push(&link{cell: start}, 0)
	for queue.Len() > 0 {
		last, total := queue.Pop()
		if done[last.cell] {
			continue
		}
		done[last.cell] = true
		if isEnd(last.cell) {
			var cells []rules.Cell
			for ; last != nil; last = last.before {
				cells = append(cells, last.cell)
			}
			slices.Reverse(cells)
			return cells
		}
		for heading := rules.North; heading <= rules.West; heading += 2 {
			if next := last.cell.Toward(heading); l.inland(next) && !done[next] {
				queue.Push(&link{next, last}, total+int64(cost(last.cell, next)))
			}
		}
	}
	return nil
}
