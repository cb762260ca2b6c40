package mcts

import (
	"strconv"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// plainPlayout is the yardstick: piece lists, a board of owners, and rejection
// sampling. It uses the same dice as the real playout, so that only the method differs.
func plainPlayout(b board.Board, d *wyrand) int {
	type point struct{ x, y int }
	jumps := [8]point{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	var (
		pieces [2][knights.PerSide]point
		count  [2]int
		owner  [8][8]int8 // side + 1
		slot   [8][8]int8
	)
	put := func(side, i int, p point) {
		pieces[side][i], owner[p.y][p.x], slot[p.y][p.x] = p, int8(side+1), int8(i)
	}
	for side, set := range []knights.Bitboard{b.Own, b.Foe} {
		for ; set != 0; set &= set - 1 {
			put(side, count[side], point{set.First().X(), set.First().Y()})
			count[side]++
		}
	}
	for side, left := 0, b.Left; left > 0 && count[side] > 0; {
		n := d.below(8 * count[side])
		from, jump := pieces[side][n>>3], jumps[n&7]
		to := point{from.x + jump.x, from.y + jump.y}
		if to.x < 0 || to.x > 7 || to.y < 0 || to.y > 7 || owner[to.y][to.x] == int8(side+1) {
			continue
		}
		if foe := 1 - side; owner[to.y][to.x] != 0 {
			count[foe]--
			put(foe, int(slot[to.y][to.x]), pieces[foe][count[foe]])
		}
		owner[from.y][from.x] = 0
		put(side, n>>3, to)
		side, left = 1-side, left-1
	}
	return count[0] - count[1]
}

func start() board.Board {
	position := knights.Start()
	return board.Of(&position)
}

// BenchmarkPlayouts takes the two methods in turn, so that noise hits both alike.
func BenchmarkPlayouts(b *testing.B) {
	const batch = 100
	from, d := start(), wyrand(1)
	var spent [2]time.Duration
	for b.Loop() {
		for i, play := range []playout{uniformPlayout, plainPlayout} {
			began := time.Now()
			for range batch {
				play(from, &d)
			}
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(batch*b.N)/spent[0].Seconds(), "playouts/s")
	b.ReportMetric(float64(batch*b.N)/spent[1].Seconds(), "plain-playouts/s")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "x-plain")
}

// BenchmarkThreads needs two idle cores to mean anything.
func BenchmarkThreads(b *testing.B) {
	const iterations = 40_000
	position := knights.Start()
	var players [2]agent.Agent
	for i := range players {
		options := agent.Options{"iterations": strconv.Itoa(iterations), "threads": strconv.Itoa(i + 1)}
		var err error
		if players[i], err = Definition().New(agent.Start{Options: options, Rand: agent.NewRand(1)}); err != nil {
			b.Fatal(err)
		}
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, p := range players {
			began := time.Now()
			p.Act(b.Context(), &agent.Observation{Knights: &position})
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(iterations*b.N)/spent[0].Seconds(), "iterations/s")
	b.ReportMetric(spent[0].Seconds()/spent[1].Seconds(), "x-one-thread")
}
