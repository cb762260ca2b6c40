package mcts

import (
	"iter"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

const (
	// maxNodes bounds the trees of one agent together, to 24 MiB.
	maxNodes = 1 << 20
	pageSize = 1 << 9
)

// node is a position in the tree. Its points and proof are those of the side that moved into it.
type node struct {
	visits, points uint32 // two for a win
	child, sibling ref    // the first child, and the next one of the same parent
	move           board.Move
	moves          uint8 // how many are legal here; 0 until the first is tried
	tried          uint8
	shuffle        uint8  // fixes the order in which they are tried
	proof          result // the result with best play, once the solver knows it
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

// children yields the children of n.
func (t *tree) children(n *node) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for r := n.child; r != 0; r = t.at(r).sibling {
			if !yield(t.at(r)) {
				return
			}
		}
	}
}

// keep makes n the root, and frees the nodes that are not below it.
func (t *tree) keep(n *node) {
	kept := tree{limit: t.limit}
	kept.copySubtree(t, n, 0)
	kept.pages = append(kept.pages, t.pages[len(kept.pages):]...)
	*t = kept
}

// copySubtree copies n and all below it from another tree.
func (t *tree) copySubtree(from *tree, n *node, sibling ref) ref {
	r := t.add(*n)
	copied := t.at(r)
	copied.child = 0
	copied.sibling = sibling
	for child := range from.children(n) {
		copied.child = t.copySubtree(from, child, copied.child)
	}
	return r
}
