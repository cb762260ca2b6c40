package knights

import (
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	rules "github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// ControllerInfo implements recipe.ControllerGame.
func (Kind) ControllerInfo() recipe.ControllerInfo {
	return recipe.ControllerInfo{
		Name:             "knight controller",
		ReplyKey:         "knight_movement",
		StateKey:         "my_knights",
		TimeKey:          "time_less",
		ExampleReply:     controller.Reply(rules.Move{Knight: 200, Movement: 3}),
		ExampleStateFile: "tablero.json",
	}
}

// ControllerState implements seat.ControllerGame.
func (Kind) ControllerState(observation *agentv1.Observation) string {
	view := observation.GetKnights()
	state := controller.State{ToMove: rules.Player(view.GetPlayer()), TimeLess: observation.GetTimeLeftSeconds()}
	// A relayed observation comes from another machine, so its board may have any length.
	for square := range min(len(view.GetBoard()), len(state.Board)) {
		state.Board[square] = rules.ID(view.GetBoard()[square])
	}
	return state.String()
}

// ControllerReply implements seat.ControllerGame.
func (Kind) ControllerReply(output []byte) (action *agentv1.Action, rest []byte, err error) {
	move, rest, err := controller.ParseReply(output)
	if err != nil {
		return nil, rest, err
	}
	return &agentv1.Action{Move: &agentv1.Action_Knights{Knights: move}}, rest, nil
}
