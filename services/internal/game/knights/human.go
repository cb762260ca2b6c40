package human

import (
	"context"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
)

const resign = "resign"

type knightsTurn struct {
	Ply    uint32 `json:"ply"`
	Player uint32 `json:"player"`
	Moves  []jump `json:"moves"`
}

type jump struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Choice string `json:"choice"`
}

func askKnights(ctx context.Context, desk *Desk, view *agentv1.KnightsView) (*agentv1.KnightsMove, error) {
	position, err := knightswire.Position(view)
	if err != nil {
		return nil, err
	}
	question := &knightsTurn{Ply: view.GetPly(), Player: view.GetPlayer()}
	moves := map[string]*agentv1.KnightsMove{}
	for _, move := range view.GetLegalMoves() {
		from, to := position.Squares(knightswire.Move(move))
		choice := fmt.Sprintf("%d-%d", from, to)
		question.Moves, moves[choice] = append(question.Moves, jump{int(from), int(to), choice}), move
	}
	choice, err := desk.ask(ctx, turn{Knights: question}, func(choice string) bool { return choice == resign || moves[choice] != nil })
	if choice == resign {
		// The protocol has no resignation: it is an agent that breaks off.
		return nil, referee.Fail(referee.StatusCrashed, "the player resigned")
	}
	return moves[choice], err
}
