package knights

import (
	"fmt"
	"math/bits"
)

// Square is a place on the board: 8*y + x, with row 0 at the top.
type Square uint8

// X returns the square's column.
func (s Square) X() int { return int(s % 8) }

// Y returns the square's row.
func (s Square) Y() int { return int(s / 8) }

// String returns the square as "(x, y)".
func (s Square) String() string { return fmt.Sprintf("(%d, %d)", s.X(), s.Y()) }

// Bit returns the set that holds only s.
func (s Square) Bit() Bitboard { return 1 << (s & 63) }

// Attacks returns the squares that a knight on s reaches.
func (s Square) Attacks() Bitboard { return attacks[s&63] }

// Jump returns where a movement leads from s, and whether that is on the board.
func (s Square) Jump(movement int) (Square, bool) {
	if movement < 0 || movement >= Movements {
		return 0, false
	}
	x, y := s.X()+jumps[movement].dx, s.Y()+jumps[movement].dy
	if x < 0 || x > 7 || y < 0 || y > 7 {
		return 0, false
	}
	return Square(8*y + x), true
}

// Bitboard is a set of squares, with bit s for Square s.
type Bitboard uint64

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square of a set that is not empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Movements is the number of ways in which a knight jumps.
const Movements = 8

var jumps = [Movements]struct{ dx, dy int }{
	{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2},
}

var attacks = func() (table [64]Bitboard) {
	for from := range Square(64) {
		for movement := range Movements {
			if to, ok := from.Jump(movement); ok {
				table[from] |= to.Bit()
			}
		}
	}
	return table
}()
