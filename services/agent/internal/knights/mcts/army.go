package mcts

import "github.com/palestra-arena/palestra/referee/knights"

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

// army is one side of a playout, laid out so that checking a random jump takes two memory loads. Its
// knights fill the first slots, and a jump is numbered 8*slot + movement. The arrays have an entry for
// every byte value, so the compiler needs no bounds checks.
type army struct {
	jumps   uint64              // eight for each knight
	targets [256]knights.Square // by jump
	squares [256]knights.Square // by a slot's first jump
	held    [256]int8           // by square: the complement of its knight's first jump, or 0
}

func (a *army) addKnights(set knights.Bitboard) {
	for ; set != 0; set &= set - 1 {
		a.place(uint8(a.jumps), set.First())
		a.jumps += knights.Movements
	}
}

// place puts the knight that makes a jump on a square.
func (a *army) place(jump uint8, s knights.Square) {
	first := int(jump & 0x78)
	a.squares[first] = s
	a.held[s] = ^int8(first)
	*(*[knights.Movements]knights.Square)(a.targets[first : first+knights.Movements]) = landings[s]
}

// lift takes the knight that makes a jump off its square.
func (a *army) lift(jump uint8) { a.held[a.squares[jump&0x78]] = 0 }

// lose removes the knight on a square, and gives its slot to the last knight.
func (a *army) lose(s knights.Square) {
	a.jumps -= knights.Movements
	a.place(uint8(^a.held[s]), a.squares[uint8(a.jumps)])
	a.held[s] = 0
}

// draw picks a jump with the low 21 bits of a random number. If the jump is illegal, blocked has all
// its bits set, and otherwise none.
func (a *army) draw(random uint64) (jump, blocked uint8) {
	jump = uint8(random & (1<<21 - 1) * a.jumps >> 21)
	return jump, uint8(a.held[a.targets[jump]] >> 7)
}
