package master

import (
	"cmp"
	"math"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/allocations"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

func testEngine(threads int) *engine {
	return newEngine(Tuned(), agent.NewRand(1), threads)
}

func rounds(full int) int {
	if testing.Short() {
		return full / 10
	}
	return full
}

// captureSearch is the usual search of every capture, in which either side may stop.
func captureSearch(b board.Board) int {
	best := b.Lead()
	if !b.Over() {
		for _, m := range b.MovesTo(b.Foe, new(board.Moves)) {
			best = max(best, -captureSearch(b.After(m)))
		}
	}
	return best
}

func TestExchangesAgreeWithACaptureSearch(t *testing.T) {
	rng, gains := agent.NewRand(1), 0
	for range rounds(3000) {
		b := board.Of(knightsarena.Scatter(rng, 1+rng.IntN(7), 1+rng.IntN(7), 1+rng.IntN(20)))
		e, want := exchange{nodeBudget: math.MaxInt}, captureSearch(b)
		if m := e.winningCapture(b); m == (board.Move{}) && want != b.Lead() {
			t.Fatalf("%+v has a gain, but it found none", b)
		} else if m != (board.Move{}) && -captureSearch(b.After(m)) != b.Lead()+1 {
			t.Fatalf("%+v: %v does not gain one knight", b, m)
		}
		gains += want - b.Lead()
	}
	if gains < rounds(3000)/4 {
		t.Errorf("only %d of the positions had a gain", gains)
	}
}

func TestTheLastPliesArePlayedPerfectly(t *testing.T) {
	rng := agent.NewRand(2)
	for i := range rounds(300) {
		count := 1 + rng.IntN(3)
		position := knightsarena.Scatter(rng, count, count+i%2, 1+rng.IntN(5))
		move, note := testEngine(1+i%3/2).think(board.Of(position), pace.Untimed(t.Context()), 200_000)
		got, want := knightsarena.SolveMove(
			position,
			position.MoveBetween(move.From, move.To),
		), knightsarena.Solve(
			position,
		)
		if got != want {
			t.Fatalf("%+v: %v (%s) gets %d, but %d was to be had", board.Of(position), move, note, got, want)
		}
	}
}

func TestASearchToTheLimitIsExact(t *testing.T) {
	rng := agent.NewRand(3)
	s := testEngine(1).prepare()
	s.limit(pace.Untimed(t.Context()), maxNodes)
	for range rounds(300) {
		position := knightsarena.Scatter(rng, 2, 2, 1+rng.IntN(6))
		b := board.Of(position)
		got, want := cmp.Compare(s.negamax(b, b.Left, -infinity, infinity), 0), knightsarena.Solve(position)
		if got != want {
			t.Fatalf("%+v has the result %d, not %d", b, got, want)
		}
	}
}

// Even one node a move is enough, and no lure is followed at the cost of a knight.
func TestItGivesNothingAway(t *testing.T) {
	rng := agent.NewRand(4)
	for i := range rounds(400) {
		b := board.Of(knightsarena.Scatter(rng, 4+rng.IntN(4), 4+rng.IntN(4), 150))
		move, _ := testEngine(1).think(b, pace.Untimed(t.Context()), 1+i%2*5000)
		if got, want := -captureSearch(b.After(move)), captureSearch(b); got != want {
			t.Fatalf("%+v: %v leaves a lead of %d, not %d", b, move, got, want)
		}
	}
}

func TestOnlyTheHunterCanCornerTheLastKnight(t *testing.T) {
	corners := 0
	for own := range knights.Square(64) {
		for foe := range knights.Square(64) {
			b := board.Board{Own: own.Bit(), Foe: foe.Bit(), Left: 10}
			for _, m := range b.MovesTo(^b.Foe, new(board.Moves)) {
				if own != foe && hunts(b.After(m)) == hunts(b) {
					t.Fatalf("%+v: %v swaps the roles", b, m)
				}
				if own != foe && (chase{m.To, foe}).escapes() == 0 {
					if corners++; !hunts(b) {
						t.Fatalf("%+v: the prey corners the hunter with %v", b, m)
					}
				}
			}
		}
	}
	if corners != 4*8 {
		t.Errorf("%d moves corner a knight, not 8 for each corner", corners)
	}
}

func TestHabitsAreLearnt(t *testing.T) {
	var h preyModel
	c := chase{hunter: 0, prey: 36}
	if odds := h.odds(c); odds[0] != 1.0/8 {
		t.Errorf("at first the odds are %v", odds)
	}
	for range 10 {
		h.learn(c, c.escapes().First())
	}
	if odds := h.odds(c); odds[0] < 0.7 {
		t.Errorf("after the same choice ten times the odds are %v", odds)
	}
	if odds := h.odds(chase{hunter: 0, prey: 45}); odds[0] < 0.5 {
		t.Errorf("in a position that it has not seen the odds are %v", odds)
	}
}

func TestSearchesDoNotAllocate(t *testing.T) {
	b := board.Of(knightsarena.Scatter(agent.NewRand(5), 10, 10, 150))
	var s *search
	count := allocations.Count(func() func() {
		s = testEngine(1).prepare()
		list, timer := s.candidates(b), pace.Untimed(t.Context())
		return func() {
			for range 3 {
				s.limit(timer, s.nodes+20_000)
				s.chanceNode(b, 4, 0)
				s.limit(timer, s.nodes+20_000)
				s.deepen(b, list, 2)
			}
		}
	})
	if count > 0 || s.nodes < 120_000 {
		t.Errorf("%d allocations in %d nodes", count, s.nodes)
	}
}

func TestTheTableGrowsWithTheSearchUpToItsLimit(t *testing.T) {
	small, large := len(table(nil).fit(0)), len(table(nil).fit(math.MaxInt32))
	if small != 1<<minTableBits || large != 1<<maxTableBits {
		t.Errorf("tables have from %d to %d slots", small, large)
	}
}

func BenchmarkSearch(b *testing.B) {
	start, nodes := knights.Start(), 0
	e := testEngine(1)
	b.ReportAllocs()
	for b.Loop() {
		clear(e.table)
		e.think(board.Of(&start), pace.Untimed(b.Context()), 500_000)
		nodes += e.nodes()
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
