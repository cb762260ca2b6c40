package human

import (
	"context"
	"fmt"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// moveQuestion is the type Question of ui/viewer/general/web/types.d.ts. A choice is an
// index into Moves, or Resign.
type moveQuestion struct {
	Game  string `json:"game"`
	Seat  uint32 `json:"seat"`
	View  any    `json:"view"`
	Moves []any  `json:"moves"`
}

// movePicker is the Player for any game that lists its legal moves.
type movePicker struct {
	game     string
	seat     uint32
	prompter *Prompter
}

func (p movePicker) Act(ctx context.Context, observation *agentv1.Observation) (*agentv1.Action, error) {
	custom := observation.GetCustom()
	if len(custom.GetLegalMoves()) == 0 {
		return nil, fmt.Errorf("a person cannot play %s, since it lists no moves to pick from on turn %d: "+
			"give the seat to an agent, or make the game send legal_moves", p.game, observation.GetTurn())
	}
	question := moveQuestion{Game: p.game, Seat: p.seat, View: custom.GetView().AsInterface()}
	moves := map[string]*structpb.Value{}
	for i, move := range custom.GetLegalMoves() {
		question.Moves = append(question.Moves, move.AsInterface())
		moves[strconv.Itoa(i)] = move
	}
	choice, err := p.prompter.Ask(ctx, question, func(choice string) bool {
		return choice == Resign || moves[choice] != nil
	})
	if err != nil {
		return nil, err
	}
	if choice == Resign {
		return nil, Resignation()
	}
	return &agentv1.Action{Move: &agentv1.Action_Custom{Custom: &agentv1.CustomMove{Move: moves[choice]}}}, nil
}
