package classic

import (
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
)

// dijkstra returns the least cost of facing a goal, or -1. It uses the write-up's
// own moves: a step costs 10, a turn and a step 20, an about-turn and a step 30.
func dijkstra(from belkan.Pose, to goal, passable func(belkan.Cell) bool) int {
	turning := [4]int{0, 10, 20, 10}
	best := -1
	open, done := map[belkan.Pose]int{from: 0}, map[belkan.Pose]bool{}
	for len(open) > 0 {
		pose, cost := from, -1
		for p, c := range open {
			if cost < 0 || c < cost {
				pose, cost = p, c
			}
		}
		delete(open, pose)
		done[pose] = true
		for turns, extra := range turning {
			h := (pose.Heading + belkan.Heading(turns)) % 4
			next := belkan.Pose{Cell: pose.Toward(h, 1), Heading: h}
			if to.includes(next.Cell) && (best < 0 || cost+extra < best) {
				best = cost + extra
			}
			if known, ok := open[next]; passable(next.Cell) && !done[next] && (!ok || cost+extra+10 < known) {
				open[next] = cost + extra + 10
			}
		}
	}
	return best
}

func TestPlansAreAsCheapAsDijkstras(t *testing.T) {
	const rows, columns = 12, 17
	rng, p := agent.NewRand(1), newPlanner(rows, columns)
	cell := func() belkan.Cell { return belkan.Cell{Row: rng.IntN(rows), Column: rng.IntN(columns)} }
	found := map[bool]int{}
	for trial := range 1000 {
		sheet := belkan.NewSheet(rows, columns)
		for range rng.IntN(150) {
			sheet.Set(cell(), belkan.Wall)
		}
		fill(sheet, belkan.Earth)
		var to goal = targets{cell(), cell(), cell()}[:1+rng.IntN(3)]
		if trial%4 == 0 {
			sheet.Set(cell(), belkan.Unknown)
			to = unexplored{sheet}
		}
		passable := func(c belkan.Cell) bool { return sheet.At(c) == belkan.Earth }
		pose := belkan.Pose{Cell: cell(), Heading: belkan.Heading(rng.IntN(4))}

		want := dijkstra(pose, to, passable)
		plan, ok := p.search(pose, to, passable)
		found[ok]++
		if ok != (want >= 0) || ok && len(plan)*actionCost != want {
			t.Fatalf("trial %d: plan %v (%v), but the least cost is %d", trial, plan, ok, want)
		}
		for _, action := range plan {
			switch action {
			case belkan.Left:
				pose.Heading = pose.Heading.Left()
			case belkan.Right:
				pose.Heading = pose.Heading.Right()
			default:
				if pose.Cell = pose.Ahead(); !passable(pose.Cell) {
					t.Fatalf("trial %d: plan %v enters %v", trial, plan, pose.Cell)
				}
			}
		}
		if ok && !to.includes(pose.Ahead()) {
			t.Fatalf("trial %d: plan %v ends at %v, facing no goal", trial, plan, pose)
		}
	}
	if found[true] < 50 || found[false] < 50 {
		t.Errorf("too few trials of one kind: %v", found)
	}
}
