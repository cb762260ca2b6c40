package mcts

import "github.com/palestra-arena/palestra/services/agent/internal/board"

const (
	// maxNodes bounds the trees of one agent together, to 24 MiB.
	maxNodes = 1 << 20
	pageSize = 1 << 9
)

// node is a position in the tree. Its wins are those of the side that moved into it.
type node struct {
	visits, wins   uint32
	child, sibling ref // the newest child, and the next older one of the same parent
	move           board.Move
	moves          uint8 // how many are legal here; 0 until the first is tried
	tried          uint8
	shuffle        uint8 // fixes the order in which they are tried
}

// ref is a node's place in its tree. The root is nobody's child, so 0 also means none.
type ref uint32

const root ref = 0

// tree holds nodes in pages, which it allocates as it grows and keeps for the next move.
type tree struct {
	pages       []*[pageSize]node
	size, limit ref
}

func (t *tree) at(r ref) *node { return &t.pages[r/pageSize][r%pageSize] }

func (t *tree) full() bool { return t.size >= t.limit }

func (t *tree) add(n node) ref {
	if int(t.size) == len(t.pages)*pageSize {
		t.pages = append(t.pages, new([pageSize]node))
	}
	*t.at(t.size) = n
	t.size++
	return t.size - 1
}

// reset leaves only a fresh root.
func (t *tree) reset() {
	t.size = 0
	t.add(node{})
}
