package mcts

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// A playout plays a game to its end, and returns the final lead of the side to move.
type playout func(board.Board, *wyrand) int

// uniformPlayout plays uniformly random moves.
//
// Drawing knights and movements until one is legal is uniform, but two draws in five
// fail, and the processor cannot guess which. So each round makes three draws and picks
// a legal one by arithmetic, without a branch.
func uniformPlayout(b board.Board, d *wyrand) int {
	var first, second army
	first.addKnights(b.Own)
	second.addKnights(b.Foe)
	own, foe := &first, &second
	for left := b.Left; left > 0 && own.jumps > 0; {
		random := d.next()
		jump, blocked := own.draw(random)
		jump2, blocked2 := own.draw(random >> 21)
		jump3, blocked3 := own.draw(random >> 42)
		if blocked&blocked2&blocked3 != 0 {
			continue
		}
		jump2 ^= (jump2 ^ jump3) & blocked2
		jump ^= (jump ^ jump2) & blocked

		to := own.targets[jump]
		own.lift(jump)
		own.place(jump, to)
		if foe.held[to] != 0 {
			foe.lose(to)
		}
		own, foe, left = foe, own, left-1
	}
	return (int(first.jumps) - int(second.jumps)) / knights.Movements
}

// capturePlayout captures whenever it can, and otherwise moves a random knight to a
// random square.
func capturePlayout(b board.Board, d *wyrand) int {
	sign := 1
	for ; !b.Over(); sign = -sign {
		var m board.Move
		if victims := b.Victims(); victims != 0 {
			m.To = d.pick(victims)
			m.From = d.pick(m.To.Attacks() & b.Own)
		} else {
			m.From = d.pick(b.Own & board.Reach(^b.Own))
			m.To = d.pick(m.From.Attacks() &^ b.Own)
		}
		b = b.After(m)
	}
	return sign * b.Lead()
}
