package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// A careless foe plays as simple programs do. It captures whenever it can, and with
// nothing to take it goes to a square where it outnumbers us. Which of those moves it
// picks is a matter of style.

// carelessMoves lists the moves of a careless side, by their targets in reading order.
func carelessMoves(b board.Board, buffer *board.Moves) []board.Move {
	targets := b.Victims()
	if targets == 0 {
		if targets, _ = safeSquares(b); targets == 0 {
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
	earlyMove // each a tenth less often than the one before
	samePlace // as far down the list as last time, as a controller does whose dice are seeded by the clock
	roomyMove // by the room that it gains
	styles
)

// whole is all of a chance, and the credit for one move.
const whole = 1 << 16

// perMove holds a number for each place in a list of moves.
type perMove [knights.MaxMoves]int

// earlyChances are those of earlyMove, by place.
var earlyChances = func() (chances perMove) {
	chances[0] = whole / 10
	for place := 1; place < len(chances); place++ {
		chances[place] = chances[place-1] * 9 / 10
	}
	return chances
}()

// chances returns how likely each style is to pick a place among so many, if the last
// quiet move came from another. roomy is the chance of roomyMove, which is dear to work out.
func chances(place, count, last, roomy int) [styles]int {
	chances := [styles]int{anyMove: whole / count, earlyMove: earlyChances[place], roomyMove: roomy}
	if place == 0 {
		chances[firstMove] = whole
	}
	if place == last {
		chances[samePlace] = whole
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
	return share/whole + 1
}

// profile is a guess at the foe's styles, learnt during the game.
type profile struct {
	quiet, capturing mixture
	place            int // of its last quiet move
}

func newProfile() profile {
	return profile{
		quiet:     mixture{anyMove: whole, earlyMove: whole / 4, samePlace: whole / 4, roomyMove: whole / 2},
		capturing: mixture{anyMove: whole, firstMove: whole},
	}
}

// mixtureIn returns the styles of the foe when it is to move.
func (p *profile) mixtureIn(b board.Board) *mixture {
	if b.Victims() == 0 {
		return &p.quiet
	}
	return &p.capturing
}

// expect fills shares, which must be empty, with the share of each of the foe's careless
// moves. It returns the largest.
func (p *profile) expect(b board.Board, moves []board.Move, last int, shares *perMove) (most int) {
	m := p.mixtureIn(b)
	if 4*m[roomyMove] > m[anyMove]+m[earlyMove]+m[samePlace] {
		roomyChances(b, moves, shares)
	}
	for place := range moves {
		shares[place] = m.share(chances(place, len(moves), last, shares[place]))
		most = max(most, shares[place])
	}
	return most
}

// learn divides the credit for the move from one board to the next among the styles, by
// how likely each is to have made it. Only a choice among careless moves teaches.
func (p *profile) learn(before, after board.Board) {
	var buffer board.Moves
	moves := carelessMoves(before, &buffer)
	place := slices.IndexFunc(moves, func(m board.Move) bool { return before.After(m) == after })
	if place < 0 || len(moves) == 1 {
		return
	}
	var roomy perMove
	roomyChances(before, moves, &roomy)
	credit, likely := p.mixtureIn(before), chances(place, len(moves), p.place, roomy[place])
	total := credit.share(likely)
	for style, chance := range likely {
		credit[style] += credit[style] * chance / total
	}
	if credit == &p.quiet {
		p.place = place
	}
}
