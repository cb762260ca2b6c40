package knights

import (
	"errors"
	"fmt"
)

// MaxMoves is a bound on the number of legal moves in a position.
const MaxMoves = PerSide * Movements

// Move is one knight's jump. Movements 0 to 7 are (dx, dy) = (1, 2), (2, 1),
// (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2).
type Move struct {
	Knight   ID
	Movement int
}

// AppendMoves appends the legal moves to moves, by knight and then by movement.
// There are none only when the game is over.
func (p *Position) AppendMoves(moves []Move) []Move {
	if p.Over() {
		return moves
	}
	player := p.ToMove()
	for id := ID(100 * player); id.Owner() == player; id++ {
		from, alive := p.Find(id)
		if !alive {
			continue
		}
		open := from.Attacks() &^ p.Knights(player)
		for movement, jump := range jumps {
			// A jump off one side wraps to a square that the knight does not attack.
			if to := int(from) + 8*jump.dy + jump.dx; to >= 0 && open>>to&1 != 0 {
				moves = append(moves, Move{Knight: id, Movement: movement})
			}
		}
	}
	return moves
}

// Check returns nil if m is legal, or else an error that says why it is not.
func (p *Position) Check(m Move) error {
	if p.Over() {
		return errors.New("the game is over")
	}
	player := p.ToMove()
	if m.Knight.Owner() != player {
		return fmt.Errorf("knight %d is not yours: player %d has knights %[2]d00 to %[2]d15", m.Knight, player)
	}
	from, alive := p.Find(m.Knight)
	if !alive {
		return fmt.Errorf("knight %d has been captured", m.Knight)
	}
	if m.Movement < 0 || m.Movement >= Movements {
		return fmt.Errorf("there is no movement %d: movements are 0 to 7", m.Movement)
	}
	to, ok := from.Jump(m.Movement)
	if !ok {
		return fmt.Errorf("movement %d takes knight %d from %v off the board", m.Movement, m.Knight, from)
	}
	if p.At(to).Owner() == player {
		return fmt.Errorf("movement %d takes knight %d to %v, where your knight %d stands",
			m.Movement, m.Knight, to, p.At(to))
	}
	return nil
}

// Squares returns where a legal move starts and ends.
func (p *Position) Squares(m Move) (from, to Square) {
	from, _ = p.Find(m.Knight)
	to, _ = from.Jump(m.Movement)
	return from, to
}

// MoveBetween returns the move of the knight on from to a square that it
// attacks. It lets a search on bare bitboards name the move that it found.
func (p *Position) MoveBetween(from, to Square) Move {
	for movement := range Movements {
		if target, ok := from.Jump(movement); ok && target == to {
			return Move{Knight: p.At(from), Movement: movement}
		}
	}
	return Move{Knight: p.At(from), Movement: -1}
}

// Apply plays a legal move and returns the knight that it captured, or 0.
func (p *Position) Apply(m Move) (captured ID) {
	from, to := p.Squares(m)
	captured = p.At(to)
	gone := from.Bit() | to.Bit()
	p.sides[0] &^= gone
	p.sides[1] &^= gone
	p.ids[from] = 0
	p.put(m.Knight, to)
	p.ply++
	return captured
}
