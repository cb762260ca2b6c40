// Package route finds paths on a chart. A Flood runs Dijkstra's algorithm for rough distances to every
// cell at once. A Finder runs A* for the exact actions to one goal, including those that bring tools
// to hand, and uses a Flood from the goal as its heuristic.
package route

import (
	"math"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// Costs are in eighths of a step, so that a route can have mild preferences.
const (
	// Step is the cost of one action.
	Step = 8
	// Far is the distance to what cannot be reached.
	Far = math.MaxInt32 / 4

	// MaxFlood bounds the cells of a flood, and so the time that it takes on any map.
	MaxFlood = 30_000

	// unseenCost is added for an unseen cell, which may turn out to be in the way.
	unseenCost = 1
	// clearCost is added for picking up an item that is in the way, and dropping it.
	clearCost = 8 * Step
	// swapCost is what a flood expects to pay for bringing a tool to hand.
	swapCost = 4 * Step
	// maxDiscount is the most that is taken off a step for what it will show, and
	// fullDiscountInterest the interest that earns all of it.
	maxDiscount          = 2
	fullDiscountInterest = 1000
)

// moveCosts holds the cost of a move from one ground to another, or 0 if there is none.
type moveCosts [chart.Grounds][chart.Grounds]int32

// newMoveCosts returns the costs of moves with some tools, when it costs swap to bring one to hand.
func newMoveCosts(tools Tools, swap int32) (f moveCosts) {
	for from := range chart.Water + 1 {
		for to := chart.Dry; to <= chart.Water; to++ {
			tool := ToolOf(toolFor(to))
			switch {
			case tool&^tools != 0:
			case from.Wet() && to != from && to != chart.Dry && to != chart.Unseen:
				// It would need the hand, which must not let go.
			case to == chart.Unseen:
				f[from][to] = Step + unseenCost
			case to == chart.Item:
				f[from][to] = Step + clearCost
			case to == chart.Door:
				f[from][to] = 2*Step + swap
			case to.Wet() && to != from:
				f[from][to] = Step + swap
			default:
				f[from][to] = Step
			}
		}
	}
	return f
}

// Flood holds the distances from some cells to all others, counting no turns. They
// hold until the chart changes.
type Flood struct {
	chart    *chart.Chart
	distance []int32
	touched  []int32
	reached  []int32
	queue    queue
}

// From floods a chart outward from some cells, with a set of tools.
func (f *Flood) From(c *chart.Chart, tools Tools, cells ...belkan.Cell) {
	moveCosts := newMoveCosts(tools, swapCost)
	f.spread(c, &moveCosts, nil, nil, cells)
}

// spread is Dijkstra's algorithm. With interests, a step from an interesting cell is cheaper.
// It stops early once enough, if given, is true of the distance that it has come.
func (f *Flood) spread(
	c *chart.Chart,
	moveCosts *moveCosts,
	interests []uint16,
	enough func(distance int) bool,
	cells []belkan.Cell,
) {
	f.clear(c)
	for _, cell := range cells {
		if i := int32(c.Index(cell)); f.distance[i] == Far {
			f.reach(i, 0)
		}
	}
	ground := c.Grounds()
	strides := c.Strides()
	distances := f.distance
	for f.queue.size > 0 && len(f.reached) < MaxFlood {
		i := f.queue.pop()
		distance := f.queue.cost
		if distances[i] < distance {
			continue
		}
		f.reached = append(f.reached, i)
		if enough != nil && enough(int(distance)) {
			return
		}
		if interests != nil {
			distance -= discount(interests[i])
		}
		from := &moveCosts[ground[i]%chart.Grounds]
		for _, stride := range &strides {
			j := int(i) + stride
			if moveCost := from[ground[j]%chart.Grounds]; distance+moveCost < distances[j] && moveCost != 0 {
				f.reach(int32(j), distance+moveCost)
			}
		}
	}
}

// discount is what is taken off the cost of entering a cell, for what it will show.
func discount(interest uint16) int32 {
	return int32(maxDiscount * min(int(interest), fullDiscountInterest) / fullDiscountInterest)
}

func (f *Flood) reach(i, distance int32) {
	f.distance[i] = distance
	f.touched = append(f.touched, i)
	f.queue.push(i, distance)
}

func (f *Flood) clear(c *chart.Chart) {
	for _, i := range f.touched {
		f.distance[i] = Far
	}
	if size := len(c.Grounds()); size > len(f.distance) {
		f.distance = slices.Repeat([]int32{Far}, size+size/4)
	}
	f.chart = c
	f.touched = f.touched[:0]
	f.reached = f.reached[:0]
	f.queue.clear()
}

// Reached returns the indexes of the cells that the flood reached, nearest first.
func (f *Flood) Reached() []int32 { return f.reached }

// At returns the distance to the cell at an index, or Far.
func (f *Flood) At(index int) int { return int(f.distance[index]) }

// Beside returns the distance to where a cell can be faced with the hand free, or Far.
func (f *Flood) Beside(cell belkan.Cell) int {
	nearest := Far
	for h := range belkan.West + 1 {
		if side := cell.Toward(h, 1); canStandOn(f.chart.Ground(side)) {
			nearest = min(nearest, f.At(f.chart.Index(side)))
		}
	}
	return nearest
}

// Sides returns the cells from which some others can be faced with the hand free.
func Sides(c *chart.Chart, cells ...belkan.Cell) []belkan.Cell {
	var sides []belkan.Cell
	for _, cell := range cells {
		for h := range belkan.West + 1 {
			if side := cell.Toward(h, 1); canStandOn(c.Ground(side)) {
				sides = append(sides, side)
			}
		}
	}
	return sides
}

func canStandOn(g chart.Ground) bool { return g != chart.Blocked && !g.Wet() }
