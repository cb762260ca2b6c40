package mcts

import (
	"cmp"
	"slices"
)

// result is how a game ends for one side.
type result uint8

const (
	unknown result = iota
	loss
	draw
	win
)

func resultOf(lead int) result { return result(int(draw) + cmp.Compare(lead, 0)) }

// reversed returns a known result as the other side sees it.
func (r result) reversed() result { return win + loss - r }

// rank orders moves ahead of their visits: a proven win first, and a proven loss last.
func (r result) rank() int { return [...]int{loss: -1, win: 1}[r] }

// prove marks the last node of a path, where the game is over, with its result. Then it
// marks each node above that this settles: one with a winning move, or with no move
// whose result is still open.
func (t *tree) prove(path []*node, outcome result) {
	path[len(path)-1].proof = outcome
	for _, n := range slices.Backward(path[:len(path)-1]) {
		best, open := loss, n.tried < n.moves
		for child := range t.children(n) {
			best = max(best, child.proof)
			open = open || child.proof == unknown
		}
		if open && best != win {
			return
		}
		n.proof = best.reversed()
	}
}
