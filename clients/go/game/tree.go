package game

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
)

// exploration is UCT's constant, for rewards from 0 to 1.
const exploration = 1.0

// tree is an open-loop UCT search: a node stands for a sequence of moves, and not for a state. Each
// playout applies the moves afresh, so it meets the game's chance as often as a match would.
type tree[Move any] struct {
	random    *rand.Rand
	depth     int
	rewards   func(Game[Move]) []float64
	outOfTime func() bool

	root            node
	lowest, highest float64 // of all rewards so far
}

type node struct {
	visits   int
	total    float64 // of the rewards of the seat that made the move
	children map[choice]*node
}

// choice is a move and the seat that makes it. Chance may decide whose turn it is.
type choice struct {
	seat int
	move string // as JSON, since a Move need not be comparable
}

func choiceOf(seat int, move any) choice {
	text, _ := json.Marshal(move) // the game's own session reports a move that cannot be written
	return choice{seat: seat, move: string(text)}
}

// playOut plays on from a copy of the root's state, and learns from the outcome. It reports false,
// and learns nothing, if time runs out first.
func (t *tree[Move]) playOut(state Game[Move]) bool {
	type step struct {
		seat int
		node *node
	}
	var path []step
	at := &t.root
	for moves := 0; moves < t.depth && state.ToAct() != 0; moves++ {
		if t.outOfTime() {
			return false
		}
		if at != &t.root && at.visits == 0 {
			state.Apply(pick(t.random, state.LegalMoves()), t.random)
			continue
		}
		var move Move
		seat := state.ToAct()
		move, at = t.descend(at, seat, state.LegalMoves())
		path = append(path, step{seat: seat, node: at})
		state.Apply(move, t.random)
	}
	rewards := t.rewards(state)
	t.lowest = min(t.lowest, slices.Min(rewards))
	t.highest = max(t.highest, slices.Max(rewards))
	t.root.visits++
	for _, s := range path {
		s.node.visits++
		s.node.total += rewards[s.seat-1]
	}
	return true
}

// descend chooses a move that has not been tried, or else the one with the highest upper bound.
func (t *tree[Move]) descend(parent *node, seat int, moves []Move) (Move, *node) {
	var untried []Move
	var bestMove Move
	var bestChild *node
	bestBound := math.Inf(-1)
	scale := exploration * cmp.Or(t.highest-t.lowest, 1)
	for _, move := range moves {
		child := parent.children[choiceOf(seat, move)]
		if child == nil {
			untried = append(untried, move)
			continue
		}
		visits := float64(child.visits)
		bound := child.total/visits + scale*math.Sqrt(math.Log(float64(parent.visits))/visits)
		if bound > bestBound {
			bestMove, bestChild, bestBound = move, child, bound
		}
	}
	if len(untried) == 0 {
		return bestMove, bestChild
	}
	if parent.children == nil {
		parent.children = map[choice]*node{}
	}
	move, child := pick(t.random, untried), &node{}
	parent.children[choiceOf(seat, move)] = child
	return move, child
}

// best returns the move with the most visits, and among those the highest reward.
func (t *tree[Move]) best(seat int, moves []Move) Move {
	bestMove, bestChild := moves[0], &node{}
	for _, move := range moves {
		child := t.root.children[choiceOf(seat, move)]
		if child == nil {
			continue
		}
		if child.visits > bestChild.visits || child.visits == bestChild.visits && child.total > bestChild.total {
			bestMove, bestChild = move, child
		}
	}
	return bestMove
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }
