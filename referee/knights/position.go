// Package knights holds the rules of the knight game: sixteen knights a side on
// a chessboard, a point for each capture, and 200 plies.
//
// It needs only the standard library, so agents can search with it.
package knights

import "fmt"

const (
	// PerSide is the number of knights with which each player starts.
	PerSide = 16
	// PlyLimit is the number of plies after which captures decide the game.
	PlyLimit = 200
)

// Player is 1 or 2. Player 1 starts at the top, and player 2 moves first.
type Player int

// Other returns the opponent.
func (p Player) Other() Player { return 3 - p }

// ID names a knight for life: 100 to 115 for player 1, 200 to 215 for player 2.
type ID int

// Owner returns the knight's player, or 0 if no knight has this id.
func (id ID) Owner() Player {
	if id < 100 || id >= 300 || id%100 >= PerSide {
		return 0
	}
	return Player(id / 100)
}

// Position is the state of a game. It is a plain value: copy it to keep it.
type Position struct {
	sides   [2]Bitboard
	ids     [64]uint8          // 0 on an empty square
	squares [2][PerSide]Square // stale for a captured knight; see Find
	ply     int
}

// Start returns the position in which a game begins.
func Start() Position {
	var p Position
	for i := range PerSide {
		p.put(ID(100+i), Square(i))
		p.put(ID(200+i), Square(48+i))
	}
	return p
}

// NewPosition returns the position with the given knight on each square (0 for
// none) after ply plies. Player 2 moves on even plies.
func NewPosition(board [64]ID, ply int) (Position, error) {
	if ply < 0 || ply > PlyLimit {
		return Position{}, fmt.Errorf("ply %d is not between 0 and %d", ply, PlyLimit)
	}
	p := Position{ply: ply}
	for i, id := range board {
		if id == 0 {
			continue
		}
		if id.Owner() == 0 {
			return Position{}, fmt.Errorf("%d on %v is no knight: ids are 100 to 115 and 200 to 215", id, Square(i))
		}
		if other, ok := p.Find(id); ok {
			return Position{}, fmt.Errorf("knight %d is on both %v and %v", id, other, Square(i))
		}
		p.put(id, Square(i))
	}
	return p, nil
}

func (p *Position) put(id ID, s Square) {
	side := id/100 - 1
	p.sides[side] |= s.Bit()
	p.ids[s] = uint8(id)
	p.squares[side][id%100] = s
}

// Ply returns the number of plies played.
func (p *Position) Ply() int { return p.ply }

// ToMove returns the player whose turn it is.
func (p *Position) ToMove() Player { return Player(2 - p.ply&1) }

// At returns the knight on a square, or 0.
func (p *Position) At(s Square) ID { return ID(p.ids[s]) }

// Find returns a knight's square, and whether it is on the board.
func (p *Position) Find(id ID) (Square, bool) {
	if id.Owner() == 0 {
		return 0, false
	}
	s := p.squares[id/100-1][id%100]
	return s, p.At(s) == id
}

// Knights returns the squares that hold a player's knights.
func (p *Position) Knights(player Player) Bitboard { return p.sides[player-1] }

// Captures returns how many knights a player has captured.
func (p *Position) Captures(player Player) int { return PerSide - p.Knights(player.Other()).Count() }

// Wipeout reports whether a side has no knights left.
func (p *Position) Wipeout() bool { return p.sides[0] == 0 || p.sides[1] == 0 }

// Over reports whether the game has ended.
func (p *Position) Over() bool { return p.Wipeout() || p.ply >= PlyLimit }

// Leader returns the player with more captures, or 0 if they are level. Once the
// game is over, that is the winner.
func (p *Position) Leader() Player {
	switch one, two := p.Captures(1), p.Captures(2); {
	case one > two:
		return 1
	case two > one:
		return 2
	default:
		return 0
	}
}
