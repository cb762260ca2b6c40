package knightmaster

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
)

// A knight that is attacked can take its attacker. So a side that starts an exchange
// and captures for as long as it can never comes out behind, and its opponent, doing
// the same, never loses more than one knight. All that is in doubt is who captures
// last. That is a game of yes or no, and far cheaper than a capture search for scores.

// exchangeEffort bounds the positions that one exchange may visit. Only a tangle of
// many separate fights needs more, and there the count of attackers decides.
const exchangeEffort = 200

// exchange solves fights, and counts the positions that it visits.
type exchange struct {
	nodes, giveUp int
}

// gain returns a capture with which the side to move ends up a knight to the good, if
// there is one.
func (e *exchange) gain(b board.Board) (board.Move, bool) {
	if b.Victims() == 0 {
		return board.Move{}, false
	}
	e.giveUp = e.nodes + exchangeEffort
	return e.capturesLast(b)
}

func (e *exchange) capturesLast(b board.Board) (board.Move, bool) {
	victims := b.Victims()
	if victims == 0 || b.Left == 0 {
		return board.Move{}, false
	}
	e.nodes++
	var weak knights.Bitboard
	for rest := victims; rest != 0; rest &= rest - 1 {
		if around := rest.First().Attacks(); (around & b.Own).Count() > (around & b.Foe).Count() {
			weak |= rest & -rest
		}
	}
	if e.nodes > e.giveUp {
		if weak == 0 {
			return board.Move{}, false
		}
		return board.Move{From: (weak.First().Attacks() & b.Own).First(), To: weak.First()}, true
	}
	for _, targets := range [...]knights.Bitboard{weak, victims &^ weak} {
		for ; targets != 0; targets &= targets - 1 {
			to := targets.First()
			for takers := to.Attacks() & b.Own; takers != 0; takers &= takers - 1 {
				m := board.Move{From: takers.First(), To: to}
				if _, answered := e.capturesLast(b.After(m)); !answered {
					return m, true
				}
			}
		}
	}
	return board.Move{}, false
}

// settledLead returns the lead of the side to move once the fighting is over.
func (e *exchange) settledLead(b board.Board) int {
	if _, gains := e.gain(b); gains {
		return b.Lead() + 1
	}
	return b.Lead()
}
