package knightsarena

import (
	"math/rand/v2"

	"github.com/palestra-arena/palestra/referee/knights"
)

// Scatter returns a position with knights on random squares. It takes the numbers of knights of
// players one and two, and the number of plies left to play.
func Scatter(rng *rand.Rand, one, two, left int) *knights.Position {
	var board [64]knights.ID
	for i, square := range rng.Perm(len(board))[:one+two] {
		if i < one {
			board[square] = knights.ID(100 + i)
		} else {
			board[square] = knights.ID(200 + i - one)
		}
	}
	position, err := knights.NewPosition(board, knights.PlyLimit-left)
	if err != nil {
		panic(err)
	}
	return &position
}

// Solve returns 1, 0 or -1 as the side to move wins, draws or loses with best play.
// It is plain minimax on the referee's own rules, so it suits only a game's last plies.
func Solve(p *knights.Position) int {
	if p.Over() {
		return map[knights.Player]int{p.ToMove(): 1, p.ToMove().Other(): -1}[p.Leader()]
	}
	best := -1
	for _, m := range p.AppendMoves(nil) {
		best = max(best, SolveMove(p, m))
		if best == 1 {
			break
		}
	}
	return best
}

// SolveMove is like Solve, for a game in which m is played next.
func SolveMove(p *knights.Position, m knights.Move) int {
	after := *p
	after.Apply(m)
	return -Solve(&after)
}
