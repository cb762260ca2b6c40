package master

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// A knight that is attacked can take its attacker. So a side that starts an exchange and keeps
// capturing never ends up behind, and an opponent that does the same loses at most one knight. The
// only question is who captures last. A search for that yes-or-no answer is much cheaper than a
// quiescence search for scores.

// maxExchangeNodes limits the positions that one exchange may visit. Only many fights at once need
// more, and then the number of attackers and defenders decides.
const maxExchangeNodes = 500

// exchange solves sequences of captures, and counts the positions that it visits.
type exchange struct {
	nodes, nodeBudget int
	// solved remembers answers, since the captures of separate fights come in every order.
	solved [1 << 10]struct {
		own, foe knights.Bitboard
		left     uint8
		capture  board.Move
	}
}

// gain returns a capture with which the side to move ends up one knight better, if there is one.
func (e *exchange) gain(b board.Board) (board.Move, bool) {
	e.nodeBudget = e.nodes + maxExchangeNodes
	m := e.winningCapture(b)
	return m, m != board.Move{}
}

// winningCapture returns a capture after which the side to move also captures last, or no move.
func (e *exchange) winningCapture(b board.Board) board.Move {
	victims := b.Victims()
	if victims == 0 || b.Left == 0 {
		return board.Move{}
	}
	e.nodes++
	known := &e.solved[hash(b)%uint64(len(e.solved))]
	if known.own == b.Own && known.foe == b.Foe && int(known.left) == b.Left {
		return known.capture
	}
	weak := outnumbered(b, victims)
	if e.nodes > e.nodeBudget {
		return firstCapture(b, weak)
	}
	m := e.unanswered(b, weak)
	if m == (board.Move{}) {
		m = e.unanswered(b, victims&^weak)
	}
	if e.nodes <= e.nodeBudget {
		known.own = b.Own
		known.foe = b.Foe
		known.left = uint8(b.Left)
		known.capture = m
	}
	return m
}

// unanswered returns a capture of one of the victims after which the foe cannot capture last.
func (e *exchange) unanswered(b board.Board, victims knights.Bitboard) board.Move {
	for ; victims != 0; victims &= victims - 1 {
		to := victims.First()
		for takers := to.Attacks() & b.Own; takers != 0; takers &= takers - 1 {
			if m := (board.Move{From: takers.First(), To: to}); e.winningCapture(b.After(m)) == (board.Move{}) {
				return m
			}
		}
	}
	return board.Move{}
}

// outnumbered returns those of the victims that have more attackers than defenders.
func outnumbered(b board.Board, victims knights.Bitboard) (weak knights.Bitboard) {
	for ; victims != 0; victims &= victims - 1 {
		if around := victims.First().Attacks(); (around & b.Own).Count() > (around & b.Foe).Count() {
			weak |= victims.First().Bit()
		}
	}
	return weak
}

// firstCapture returns a capture of the first of the victims in reading order, or no
// move if there are none.
func firstCapture(b board.Board, victims knights.Bitboard) board.Move {
	if victims == 0 {
		return board.Move{}
	}
	return board.Move{From: (victims.First().Attacks() & b.Own).First(), To: victims.First()}
}

// settledLead returns the lead of the side to move once the fighting is over.
func (e *exchange) settledLead(b board.Board) int {
	if _, gains := e.gain(b); gains {
		return b.Lead() + 1
	}
	return b.Lead()
}
