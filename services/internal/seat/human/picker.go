package human

import (
	"context"
	"strconv"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/structpb"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// moveQuestion is the type Question of ui/viewer/general/web/types.d.ts. A choice is an
// index into Moves, or Resign. If there are no Moves, a choice is any move, as JSON.
type moveQuestion struct {
	Game    string `json:"game"`
	Seat    uint32 `json:"seat"`
	View    any    `json:"view"`
	Moves   []any  `json:"moves"`
	Refusal string `json:"refusal"`
}

// movePicker is the Player for any game whose views and moves are JSON values.
type movePicker struct {
	game     string
	seat     uint32
	prompter *Prompter
	refusal  string // why the game refused the last try at this turn
}

func (p *movePicker) Act(ctx context.Context, observation *agentv1.Observation) (*agentv1.Action, error) {
	custom := observation.GetCustom()
	legal := custom.GetLegalMoves()
	question := moveQuestion{
		Game:    p.game,
		Seat:    p.seat,
		View:    custom.GetView().AsInterface(),
		Moves:   (&structpb.ListValue{Values: legal}).AsSlice(),
		Refusal: p.refusal,
	}
	p.refusal = ""
	choice, err := p.prompter.Ask(ctx, question, func(choice string) bool {
		return choice == Resign || chosenMove(choice, legal) != nil
	})
	if err != nil {
		return nil, err
	}
	if choice == Resign {
		return nil, Resignation()
	}
	move := &agentv1.CustomMove{Move: chosenMove(choice, legal)}
	return &agentv1.Action{Move: &agentv1.Action_Custom{Custom: move}}, nil
}

// chosenMove returns nil if a choice stands for no move.
func chosenMove(choice string, legal []*structpb.Value) *structpb.Value {
	if len(legal) == 0 {
		move := new(structpb.Value)
		if protojson.Unmarshal([]byte(choice), move) != nil {
			return nil
		}
		return move
	}
	index, err := strconv.Atoi(choice)
	if err != nil || index < 0 || index >= len(legal) {
		return nil
	}
	return legal[index]
}
