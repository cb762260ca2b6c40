package mcts

import (
	"math/bits"

	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/board"
)

// landings holds where each movement leads from each square. A jump off the board
// lands where it began, so one test rejects both that and a jump onto a friend.
var landings = func() (table [256][knights.Movements]knights.Square) {
	for from := range knights.Square(64) {
		for movement := range knights.Movements {
			table[from][movement] = from
			if to, ok := from.Jump(movement); ok {
				table[from][movement] = to
			}
		}
	}
	return table
}()

// army is one side of a playout: a bitboard, and a list from which to draw a knight.
type army struct {
	set     knights.Bitboard
	count   uint64
	squares [knights.PerSide]knights.Square
	slots   [64]uint8 // the inverse of squares
}

func (a *army) muster(set knights.Bitboard) {
	for a.set = set; set != 0; set &= set - 1 {
		a.place(a.count, set.First())
		a.count++
	}
}

func (a *army) place(slot uint64, s knights.Square) {
	a.squares[slot%knights.PerSide], a.slots[s%64] = s, uint8(slot)
}

func (a *army) lose(s knights.Square) {
	a.set ^= s.Bit()
	a.count--
	a.place(uint64(a.slots[s%64]), a.squares[a.count%knights.PerSide])
}

// try draws a knight and a movement from a roll, and returns what is left of the
// roll. The jump is 64*slot + target, and blocked is 1 if it is illegal.
func (a *army) try(roll uint64) (jump, blocked, rest uint64) {
	n, rest := bits.Mul64(roll, a.count*knights.Movements)
	slot := n / knights.Movements % knights.PerSide
	to := uint64(landings[a.squares[slot]][n%knights.Movements])
	return slot<<6 | to, uint64(a.set) >> (to % 64) & 1, rest
}

// uniformPlayout plays uniformly random moves to the end of the game, and returns the
// final lead of the side to move.
//
// Drawing knights and movements until one is legal is uniform, but a third of the
// draws fail, and the processor cannot guess which. So each round makes three draws
// and picks a legal one by arithmetic, without a branch.
func uniformPlayout(b board.Board, d *dice) int {
	var first, second army
	first.muster(b.Own)
	second.muster(b.Foe)
	own, foe := &first, &second
	for left := b.Left; left > 0 && own.count > 0; {
		jump, blocked, roll := own.try(d.roll())
		jump2, blocked2, roll := own.try(roll)
		jump3, blocked3, _ := own.try(roll)
		if blocked&blocked2&blocked3 != 0 {
			continue
		}
		jump2 ^= (jump2 ^ jump3) & -blocked2
		jump ^= (jump ^ jump2) & -blocked

		slot, to := jump>>6%knights.PerSide, knights.Square(jump%64)
		own.set ^= own.squares[slot].Bit() | to.Bit()
		own.place(slot, to)
		if foe.set&to.Bit() != 0 {
			foe.lose(to)
		}
		own, foe, left = foe, own, left-1
	}
	return int(first.count) - int(second.count)
}
