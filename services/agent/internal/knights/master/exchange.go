package master

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// A knight that is attacked can take its attacker. So a side that starts an exchange
// and captures for as long as it can never comes out behind, and its opponent, doing
// the same, never loses more than one knight. All that is in doubt is who captures
// last. That is a game of yes or no, and far cheaper than a capture search for scores.

// exchangeEffort bounds the positions that one exchange may visit. Only a tangle of
// many fights at once needs more, and there the count of attackers decides.
const exchangeEffort = 500

// exchange solves fights, and counts the positions that it visits.
type exchange struct {
	nodes, giveUp int
	// solved remembers answers, since the captures of separate fights come in every order.
	solved [1 << 10]struct {
		own, foe knights.Bitboard
		left     uint8
		capture  board.Move
	}
}

// gain returns a capture with which the side to move ends up a knight to the good, if
// there is one.
func (e *exchange) gain(b board.Board) (board.Move, bool) {
	e.giveUp = e.nodes + exchangeEffort
	m := e.lastWord(b)
	return m, m != board.Move{}
}

// lastWord returns a capture after which the side to move also captures last, or no move.
func (e *exchange) lastWord(b board.Board) board.Move {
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
	if e.nodes > e.giveUp {
		return firstCapture(b, weak)
	}
	m := e.unanswered(b, weak)
	if m == (board.Move{}) {
		m = e.unanswered(b, victims&^weak)
	}
	if e.nodes <= e.giveUp {
		known.own, known.foe, known.left, known.capture = b.Own, b.Foe, uint8(b.Left), m
	}
	return m
}

// unanswered returns a capture of one of the victims that leaves the foe no last word.
func (e *exchange) unanswered(b board.Board, victims knights.Bitboard) board.Move {
	for ; victims != 0; victims &= victims - 1 {
		to := victims.First()
		for takers := to.Attacks() & b.Own; takers != 0; takers &= takers - 1 {
			if m := (board.Move{From: takers.First(), To: to}); e.lastWord(b.After(m)) == (board.Move{}) {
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
