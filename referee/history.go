package referee

import (
	"errors"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// ErrHistory is wrapped by the error for a spec's history that its game does not allow.
var ErrHistory = errors.New("the starting position cannot be reached")

// ApplyHistory plays the actions that lead to a starting position. After each one, it calls
// played with the seat that acted.
func ApplyHistory(game Game, history []*agentv1.Action, played func(seat int)) error {
	for i, action := range history {
		seat := game.ToAct()
		if seat == 0 {
			return fmt.Errorf("%w: the match is over before move %d", ErrHistory, i+1)
		}
		err := game.Apply(action)
		if refusal, ok := errors.AsType[*Refusal](err); ok {
			return fmt.Errorf("%w: move %d is refused: %s", ErrHistory, i+1, refusal.Reason)
		}
		if err != nil {
			return err
		}
		played(seat)
	}
	if len(history) > 0 && game.ToAct() == 0 {
		return fmt.Errorf("%w: move %d ends the match, and leaves nothing to play", ErrHistory, len(history))
	}
	return nil
}
