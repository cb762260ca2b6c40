package classic

import (
	"math"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// goal is the cells that a plan may end facing.
type goal interface {
	includes(belkan.Cell) bool
	// estimate never exceeds the true cost from a cell.
	estimate(from belkan.Cell) int
}

// targets is a goal of a few known cells.
type targets []belkan.Cell

func (t targets) includes(c belkan.Cell) bool { return slices.Contains(t, c) }

// estimate goes by the Manhattan distance, less one: a plan stops short of its target.
func (t targets) estimate(from belkan.Cell) int {
	nearest := math.MaxInt
	for _, target := range t {
		nearest = min(nearest, from.Distance(target))
	}
	return actionCost * max(0, nearest-1)
}

// approachable returns the targets that have a passable neighbour. Any other would
// cost a search of the whole map.
func (t targets) approachable(passable func(belkan.Cell) bool) targets {
	return slices.DeleteFunc(slices.Clone(t), func(c belkan.Cell) bool {
		for h := range belkan.West + 1 {
			if passable(c.Toward(h, 1)) {
				return false
			}
		}
		return true
	})
}

// unexplored is the goal of any blank cell on a sheet.
type unexplored struct{ *belkan.Sheet }

func (u unexplored) includes(c belkan.Cell) bool { return u.Contains(c) && u.At(c) == belkan.Unknown }
func (unexplored) estimate(belkan.Cell) int      { return 0 }
