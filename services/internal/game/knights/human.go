package knights

import (
	"context"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
	"github.com/palestra-arena/palestra/services/internal/seat/human"
)

var _ human.Playable = Kind{}

// question is the type Question of web/types.d.ts.
type question struct {
	Ply    uint32        `json:"ply"`
	Player uint32        `json:"player"`
	Moves  []offeredMove `json:"moves"`
}

// offeredMove is a legal move, and the choice that plays it.
type offeredMove struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Choice string `json:"choice"`
}

// NewHumanPlayer implements human.Playable. A person moves by clicking on the board.
func (Kind) NewHumanPlayer(_ *agentv1.Start, prompter *human.Prompter) human.Player {
	return humanPlayer{prompter: prompter}
}

type humanPlayer struct{ prompter *human.Prompter }

func (p humanPlayer) Act(ctx context.Context, observation *agentv1.Observation) (*agentv1.Action, error) {
	view := observation.GetKnights()
	position, err := knightswire.Position(view)
	if err != nil {
		return nil, err
	}
	asked := question{Ply: view.GetPly(), Player: view.GetPlayer()}
	moves := map[string]*agentv1.KnightsMove{}
	for _, move := range view.GetLegalMoves() {
		from, to := position.Squares(knightswire.Move(move))
		choice := fmt.Sprintf("%d-%d", from, to)
		asked.Moves = append(asked.Moves, offeredMove{From: int(from), To: int(to), Choice: choice})
		moves[choice] = move
	}
	choice, err := p.prompter.Ask(ctx, asked, func(choice string) bool {
		return choice == human.Resign || moves[choice] != nil
	})
	if err != nil {
		return nil, err
	}
	if choice == human.Resign {
		return nil, human.Resignation()
	}
	return &agentv1.Action{Move: &agentv1.Action_Knights{Knights: moves[choice]}}, nil
}
