// Package knightswire converts between package knights's values and the protocol's
// messages, for both the referee and agents.
package knightswire

import (
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee/knights"
)

// Message returns a move in the protocol's form.
func Message(m knights.Move) *agentv1.KnightsMove {
	return &agentv1.KnightsMove{KnightId: uint32(m.Knight), Movement: uint32(m.Movement)}
}

// Move is the inverse of Message.
func Move(m *agentv1.KnightsMove) knights.Move {
	return knights.Move{Knight: knights.ID(m.GetKnightId()), Movement: int(m.GetMovement())}
}

// View returns a position in the protocol's form, without its last move.
func View(p *knights.Position) *agentv1.KnightsView {
	var buffer [knights.MaxMoves]knights.Move
	moves := p.AppendMoves(buffer[:0])
	view := &agentv1.KnightsView{
		Ply: uint32(p.Ply()), Player: uint32(p.ToMove()),
		Board: make([]uint32, 64), LegalMoves: make([]*agentv1.KnightsMove, len(moves)),
	}
	for s := range view.GetBoard() {
		view.Board[s] = uint32(p.At(knights.Square(s)))
	}
	messages := make([]agentv1.KnightsMove, len(moves)) // one allocation for all
	for i, m := range moves {
		messages[i].KnightId, messages[i].Movement = uint32(m.Knight), uint32(m.Movement)
		view.LegalMoves[i] = &messages[i]
	}
	return view
}

// Position is the inverse of View.
func Position(view *agentv1.KnightsView) (knights.Position, error) {
	var board [64]knights.ID
	if len(view.GetBoard()) != len(board) {
		return knights.Position{}, fmt.Errorf("the board has %d squares, not %d", len(view.GetBoard()), len(board))
	}
	for s, id := range view.GetBoard() {
		board[s] = knights.ID(id)
	}
	return knights.NewPosition(board, int(view.GetPly()))
}
