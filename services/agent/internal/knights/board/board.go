// Package board is the knight game as a search wants it: two bitboards and a ply
// count, seen from the side to move, with no knight ids.
package board

import "github.com/palestra-arena/palestra/referee/knights"

// Board is a position. It is small enough to pass in registers, so a search copies
// it and never undoes a move.
type Board struct {
	Own, Foe knights.Bitboard // Own is the side to move
	Left     int              // plies until the limit
}

// Move is a jump between two squares. The zero Move is no move.
type Move struct{ From, To knights.Square }

// Moves has room for the moves of any position.
type Moves [knights.MaxMoves]Move

// Of returns the board of a position.
func Of(p *knights.Position) Board {
	return Board{Own: p.Knights(p.ToMove()), Foe: p.Knights(p.ToMove().Other()), Left: knights.PlyLimit - p.Ply()}
}

// Over reports whether the game has ended.
func (b Board) Over() bool { return b.Left <= 0 || b.Own == 0 || b.Foe == 0 }

// Lead returns by how many knights the side to move is ahead.
func (b Board) Lead() int { return b.Own.Count() - b.Foe.Count() }

// Turned returns the board with the sides exchanged.
func (b Board) Turned() Board { return Board{Own: b.Foe, Foe: b.Own, Left: b.Left} }

// Captures reports whether m takes a knight.
func (b Board) Captures(m Move) bool { return b.Foe&m.To.Bit() != 0 }

// After returns the board after a legal move, as the other side sees it.
func (b Board) After(m Move) Board {
	return Board{Own: b.Foe &^ m.To.Bit(), Foe: b.Own ^ m.From.Bit() ^ m.To.Bit(), Left: b.Left - 1}
}

// MovesTo lists, in buffer, the legal moves that end on one of the targets.
func (b Board) MovesTo(targets knights.Bitboard, buffer *Moves) []Move {
	count := 0
	targets &^= b.Own
	for own := b.Own; own != 0; own &= own - 1 {
		from := own.First()
		for open := from.Attacks() & targets; open != 0; open &= open - 1 {
			buffer[count] = Move{From: from, To: open.First()}
			count++
		}
	}
	return buffer[:count]
}

// Moves lists every legal move in buffer, unless the game is over.
func (b Board) Moves(buffer *Moves) []Move { return b.MovesTo(^b.Own, buffer) }

// Victims returns the knights that the side to move can capture. Knights attack each
// other mutually, so either both sides have victims or neither has.
func (b Board) Victims() knights.Bitboard { return Reach(b.Own) & b.Foe }
