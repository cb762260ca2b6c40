package knights_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/property"
	"github.com/palestra-arena/palestra/referee/knights"
)

func move(pair [2]int) knights.Move {
	return knights.Move{Knight: knights.ID(pair[0]), Movement: pair[1]}
}

func TestCourseGames(t *testing.T) {
	type game struct {
		Moves       [][2]int
		LegalCounts []int `json:"legal_counts"`
		Captures    [2]int
		Winner      knights.Player
		End         string
	}
	for i, g := range corpus.Values[game](t, corpus.Path("knights/games.jsonl")) {
		p := knights.Start()
		for ply, pair := range g.Moves {
			if got := len(p.AppendMoves(nil)); got != g.LegalCounts[ply] {
				t.Fatalf("game %d, ply %d: %d legal moves, want %d", i, ply, got, g.LegalCounts[ply])
			}
			if err := p.Check(move(pair)); err != nil {
				t.Fatalf("game %d, ply %d: %v", i, ply, err)
			}
			p.Apply(move(pair))
		}
		captures := [2]int{p.Captures(1), p.Captures(2)}
		if !p.Over() || captures != g.Captures || p.Leader() != g.Winner || p.Wipeout() != (g.End == "wipeout") {
			t.Errorf("game %d: over %v, captures %v, leader %d; want %s with %v and winner %d",
				i, p.Over(), captures, p.Leader(), g.End, g.Captures, g.Winner)
		}
	}
}

func perft(p *knights.Position, depth int) (leaves int) {
	var buffer [knights.MaxMoves]knights.Move
	moves := p.AppendMoves(buffer[:0])
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		next := *p
		next.Apply(m)
		leaves += perft(&next, depth-1)
	}
	return leaves
}

func TestPerft(t *testing.T) {
	type position struct {
		Name   string
		Moves  [][2]int
		Counts []int
	}
	file := corpus.Values[struct {
		Start     position
		Positions []position
	}](t, corpus.Path("knights/perft.json"))[0]
	deepest := 5
	if testing.Short() {
		deepest = 3
	}
	for _, want := range append(file.Positions, file.Start) {
		p := knights.Start()
		for _, pair := range want.Moves {
			p.Apply(move(pair))
		}
		for depth := 1; depth <= min(deepest, len(want.Counts)); depth++ {
			if got := perft(&p, depth); got != want.Counts[depth-1] {
				t.Errorf("%s, depth %d: %d, want %d", want.Name, depth, got, want.Counts[depth-1])
			}
		}
	}
}

// naive is the game on a plain grid, with nothing of the bitboards.
type naive [64]knights.ID

func (n *naive) target(m knights.Move) (from, to int, legal bool) {
	from = slices.Index(n[:], m.Knight)
	if from < 0 || m.Movement < 0 || m.Movement > 7 {
		return 0, 0, false
	}
	x := from%8 + []int{1, 2, 2, 1, -1, -2, -2, -1}[m.Movement]
	y := from/8 + []int{2, 1, -1, -2, -2, -1, 1, 2}[m.Movement]
	return from, 8*y + x, x >= 0 && x < 8 && y >= 0 && y < 8 && n[8*y+x]/100 != m.Knight/100
}

func TestMovesAgreeWithNaiveRules(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var grid naive
		squares := rapid.SliceOfNDistinct(rapid.IntRange(0, 63), 32, 32, rapid.ID).Draw(t, "squares")
		for i, s := range squares {
			if i%16 == 0 || rapid.Bool().Draw(t, "alive") {
				grid[s] = knights.ID(100*(1+i/16) + i%16)
			}
		}
		p, err := knights.NewPosition(grid, rapid.IntRange(150, 199).Draw(t, "ply"))
		if err != nil {
			t.Fatal(err)
		}
		for !p.Over() {
			var want []knights.Move
			for id := knights.ID(99); id <= 216; id++ {
				for movement := -1; movement <= 8; movement++ {
					m := knights.Move{Knight: id, Movement: movement}
					_, _, legal := grid.target(m)
					if legal = legal && int(id/100) == 2-p.Ply()%2; legal {
						want = append(want, m)
					}
					if (id%100 < 17 || id == 99) && (p.Check(m) == nil) != legal {
						t.Fatalf("Check(%v) = %v, but legal is %v", m, p.Check(m), legal)
					}
				}
			}
			if got := p.AppendMoves(nil); !slices.Equal(got, want) {
				t.Fatalf("moves %v, want %v", got, want)
			}

			m := rapid.SampledFrom(want).Draw(t, "move")
			from, to, _ := grid.target(m)
			if named := p.MoveBetween(knights.Square(from), knights.Square(to)); named != m {
				t.Fatalf("MoveBetween = %v, want %v", named, m)
			}
			if captured := p.Apply(m); captured != grid[to] {
				t.Fatalf("%v captured %d, want %d", m, captured, grid[to])
			}
			grid[from], grid[to] = 0, m.Knight
			for s, id := range grid {
				if p.At(knights.Square(s)) != id {
					t.Fatalf("after %v square %d holds %d, want %d", m, s, p.At(knights.Square(s)), id)
				}
			}
		}
	})
}

func TestRefusalsSayWhy(t *testing.T) {
	p, err := knights.NewPosition([64]knights.ID{0: 200, 10: 201, 63: 100}, 0)
	if err != nil {
		t.Fatal(err)
	}
	for pair, want := range map[[2]int]string{
		{100, 0}: "knight 100 is not yours: player 2 has knights 200 to 215",
		{202, 0}: "knight 202 has been captured",
		{200, 8}: "there is no movement 8: movements are 0 to 7",
		{200, 4}: "movement 4 takes knight 200 from (0, 0) off the board",
		{200, 1}: "movement 1 takes knight 200 to (2, 1), where your knight 201 stands",
	} {
		if err := p.Check(move(pair)); err == nil || err.Error() != want {
			t.Errorf("Check(%v) = %v, want %s", pair, err, want)
		}
	}
}

func TestImpossiblePositionsAreRefused(t *testing.T) {
	for want, board := range map[string][64]knights.ID{
		"116 on (1, 0) is no knight: ids are 100 to 115 and 200 to 215": {1: 116},
		"knight 200 is on both (0, 0) and (1, 1)":                       {0: 200, 9: 200},
	} {
		if _, err := knights.NewPosition(board, 0); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
