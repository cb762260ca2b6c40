package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// The careless opponent is a model of the course's `basic` controller. It captures whenever it can.
// With nothing to take, it moves to a square that it attacks more often than the other side does. The
// model learns how the real opponent picks among those moves, as a mixture of a few styles.

// carelessMoves lists the moves of a careless side, by their targets in reading order.
func carelessMoves(b board.Board, buffer *board.Moves) []board.Move {
	targets := b.Victims()
	if targets == 0 {
		targets, _ = safeSquares(b)
		if targets == 0 {
			targets = ^b.Own
		}
	}
	count := 0
	for ; targets != 0; targets &= targets - 1 {
		to := targets.First()
		for from := to.Attacks() & b.Own; from != 0; from &= from - 1 {
			buffer[count] = board.Move{From: from.First(), To: to}
			count++
		}
	}
	return buffer[:count]
}

// The styles, which are ways of picking from that list.
const (
	anyMove = iota
	firstMove
	earlyMove    // each a tenth less often than the one before
	samePlace    // the same index as last time, as with a random generator that is seeded by the clock
	mobilityMove // by the mobility that it gains
	styles
)

// probabilityOne is probability 1 in fixed point. It is also the credit that one observed move gives.
const probabilityOne = 1 << 16

// perMove holds a number for each place in a list of moves.
type perMove [knights.MaxMoves]int

// earlyChances are those of earlyMove, by place.
var earlyChances = func() (chances perMove) {
	chances[0] = probabilityOne / 10
	for place := 1; place < len(chances); place++ {
		chances[place] = chances[place-1] * 9 / 10
	}
	return chances
}()

// chances returns how likely each style is to pick the given place in a list of count moves. last is
// the place of the foe's last quiet move. roomy is the chance under mobilityMove, which is slow to compute.
func chances(place, count, last, mobility int) [styles]int {
	chances := [styles]int{anyMove: probabilityOne / count, earlyMove: earlyChances[place], mobilityMove: mobility}
	if place == 0 {
		chances[firstMove] = probabilityOne
	}
	if place == last {
		chances[samePlace] = probabilityOne
	}
	return chances
}

// mixture holds the credit that each style has earned by explaining the foe's moves.
type mixture [styles]int

// share returns a number in proportion to the chance of a move. It is never 0.
func (m *mixture) share(chances [styles]int) (share int) {
	for style, chance := range chances {
		share += m[style] * chance
	}
	return share/probabilityOne + 1
}

// opponentModel estimates the foe's mixture of styles, and is learnt during the game.
type opponentModel struct {
	quiet, capturing mixture
	place            int // of its last quiet move
}

func newOpponentModel() opponentModel {
	return opponentModel{
		quiet: mixture{
			anyMove:      probabilityOne,
			earlyMove:    probabilityOne / 4,
			samePlace:    probabilityOne / 4,
			mobilityMove: probabilityOne / 2,
		},
		capturing: mixture{anyMove: probabilityOne, firstMove: probabilityOne},
	}
}

// mixtureIn returns the styles of the foe when it is to move.
func (p *opponentModel) mixtureIn(b board.Board) *mixture {
	if b.Victims() == 0 {
		return &p.quiet
	}
	return &p.capturing
}

// expect fills shares, which must be empty, with the share of each of the foe's careless
// moves. It returns the largest.
func (p *opponentModel) expect(b board.Board, moves []board.Move, last int, shares *perMove) (most int) {
	m := p.mixtureIn(b)
	if 4*m[mobilityMove] > m[anyMove]+m[earlyMove]+m[samePlace] {
		mobilityChances(b, moves, shares)
	}
	for place := range moves {
		shares[place] = m.share(chances(place, len(moves), last, shares[place]))
		most = max(most, shares[place])
	}
	return most
}

// learn divides the credit for the foe's move among the styles, by how likely each is to have made
// it. It learns nothing from a forced move, or from one that a careless opponent would not make.
func (p *opponentModel) learn(before, after board.Board) {
	var buffer board.Moves
	moves := carelessMoves(before, &buffer)
	place := slices.IndexFunc(moves, func(m board.Move) bool { return before.After(m) == after })
	if place < 0 || len(moves) == 1 {
		return
	}
	var mobility perMove
	mobilityChances(before, moves, &mobility)
	credit := p.mixtureIn(before)
	likely := chances(place, len(moves), p.place, mobility[place])
	total := credit.share(likely)
	for style, chance := range likely {
		credit[style] += credit[style] * chance / total
	}
	if credit == &p.quiet {
		p.place = place
	}
}
