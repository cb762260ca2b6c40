package mcts

import (
	"math"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/allocations"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/pace"
)

func newSearch(t testing.TB, options agent.Options, limit ref) *search {
	t.Helper()
	s, err := readSettings(options)
	if err != nil {
		t.Fatal(err)
	}
	return &search{settings: s, tree: tree{limit: limit}, rng: 1}
}

// meanLead returns the exact mean of a uniformly random playout.
func meanLead(b board.Board) float64 {
	if b.Over() {
		return float64(b.Lead())
	}
	moves, moveStats := b.Moves(new(board.Moves)), 0.0
	for _, m := range moves {
		moveStats -= meanLead(b.After(m))
	}
	return moveStats / float64(len(moves))
}

func TestPlayoutsAreUniform(t *testing.T) {
	const playouts = 20_000
	random, d := agent.NewRand(1), wyrand(1)
	for range 12 {
		b := board.Of(knightsarena.Scatter(random, 1+random.IntN(9), 1+random.IntN(9), 1+random.IntN(3)))
		for name, play := range map[string]playout{"fast": uniformPlayout, "plain": plainPlayout} {
			moveStats, own := 0, d
			for range playouts {
				moveStats += play(b, &own)
			}
			if got, want := float64(moveStats)/playouts, meanLead(b); math.Abs(got-want) > 0.02 {
				t.Errorf("%+v: the %s playouts' mean lead is %.3f, not %.3f", b, name, got, want)
			}
		}
		d.next()
	}
}

func TestLongPlayoutsSpreadLikePlainOnes(t *testing.T) {
	const playouts = 10_000
	b, d := board.Of(knightsarena.Scatter(agent.NewRand(2), 16, 12, 200)), wyrand(2)
	var means, squares [2]float64
	for i, play := range []playout{uniformPlayout, plainPlayout} {
		for range playouts {
			lead := float64(play(b, &d))
			means[i], squares[i] = means[i]+lead/playouts, squares[i]+lead*lead/playouts
		}
	}
	if math.Abs(means[0]-means[1]) > 0.2 || math.Abs(squares[0]/squares[1]-1) > 0.07 {
		t.Errorf("the mean leads are %.2f, and the mean squares %.2f", means, squares)
	}
}

func TestCapturePlayoutsCapture(t *testing.T) {
	b, d := board.Board{Own: 1<<0 | 1<<63, Foe: 1<<10 | 1<<7, Left: 1}, wyrand(3)
	for range 100 {
		if lead := capturePlayout(b, &d); lead != 1 {
			t.Fatalf("it ended with a lead of %d", lead)
		}
	}
}

func TestUCTIsTheFormula(t *testing.T) {
	for _, parent := range []uint32{1, 2, 3, 7, 1000, 123_456, math.MaxUint32} {
		got := uct(&node{visits: 8, points: 2 * 3}, math.Phi, ln(parent))
		if want := 3.0/8 + math.Phi*math.Sqrt(math.Log(float64(parent))/8); !(math.Abs(got-want) < 1e-3) {
			t.Errorf("with %d visits to the parent it is %v, not %v", parent, got, want)
		}
	}
}

func TestEachIterationAddsOneUntriedChild(t *testing.T) {
	s, moves := newSearch(t, nil, maxNodes), len(start().Moves(new(board.Moves)))
	s.run(start(), moves, pace.Untimed(t.Context()))
	tried := map[board.Move]uint32{}
	for child := range s.children(s.at(root)) {
		tried[child.move] += child.visits
	}
	if len(tried) != moves || int(s.size) != 1+moves || int(s.at(root).visits) != moves {
		t.Errorf("%d iterations made %d nodes and tried %v", moves, s.size, tried)
	}
}

func TestAFullTreeGoesOnWithoutAllocating(t *testing.T) {
	for _, options := range []agent.Options{nil, {"captures": "true", "solver": "true"}} {
		var s *search
		count := allocations.Count(func() func() {
			s = newSearch(t, options, pageSize)
			s.run(start(), 1000, pace.Untimed(t.Context()))
			return func() {
				for range 1000 {
					s.iterate()
				}
			}
		})
		if count > 0 || s.size != pageSize || s.at(root).visits != 2000 {
			t.Errorf("%v: %d allocations, %d nodes and %d visits", options, count, s.size, s.at(root).visits)
		}
	}
}

func TestReuseKeepsOnlyWhatIsBelowTheNewPosition(t *testing.T) {
	b := board.Of(knightsarena.Scatter(agent.NewRand(4), 2, 2, 30))
	s := newSearch(t, agent.Options{"reuse": "true"}, maxNodes)
	s.run(b, 5000, pace.Untimed(t.Context()))
	ours := *s.at(s.at(root).child)
	theirs := *s.at(ours.child)
	s.moveRoot(b.After(ours.move).After(theirs.move))
	if kept := s.at(root); theirs.visits < 5 || kept.visits != theirs.visits || uint32(s.size) != theirs.visits {
		t.Errorf("of %d visits it kept %d, in %d nodes", theirs.visits, kept.visits, s.size)
	}
	if s.moveRoot(start()); s.size != 1 {
		t.Errorf("it kept %d nodes of another game", s.size)
	}
}

func TestTheSolverProvesTheTrueResult(t *testing.T) {
	random := agent.NewRand(5)
	for range 100 {
		position := knightsarena.Scatter(random, 2, 2, 1+random.IntN(3))
		s := newSearch(t, agent.Options{"solver": "true"}, maxNodes)
		s.run(board.Of(position), 100_000, pace.Untimed(t.Context()))
		if got, want := s.at(root).proof, resultOf(-knightsarena.Solve(position)); got != want {
			t.Fatalf("%+v is proved %d, not %d", board.Of(position), got, want)
		}
	}
}
