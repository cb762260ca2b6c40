package human

import (
	"context"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// Seat returns a seat, for one match, that puts its turns to the desk.
func (d *Desk) Seat() referee.Seat { return &seat{desk: d} }

type seat struct {
	desk        *Desk
	walker      *walker              // in Belkan
	observation *agentv1.Observation // nil until the first
}

func (s *seat) Send(_ context.Context, message *agentv1.RefereeMessage) error {
	if rules := message.GetStart().GetBelkan(); rules != nil {
		s.walker = newWalker(rules)
	}
	if rejection := message.GetRejection(); rejection != nil {
		return fmt.Errorf("a move that was offered to the person was refused: %s", rejection.GetReason())
	}
	s.observation = message.GetObservation()
	return nil
}

func (s *seat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if s.observation == nil {
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{Name: "human"}}}, nil
	}
	action := &agentv1.Action{Turn: s.observation.GetTurn()}
	switch view := s.observation.GetView().(type) {
	case *agentv1.Observation_Knights:
		move, err := askKnights(ctx, s.desk, view.Knights)
		if err != nil {
			return nil, err
		}
		action.Move = &agentv1.Action_Knights{Knights: move}
	case *agentv1.Observation_Belkan:
		move, err := s.walker.ask(ctx, s.desk, view.Belkan)
		if err != nil {
			return nil, err
		}
		action.Move = &agentv1.Action_Belkan{Belkan: move}
	default:
		return nil, fmt.Errorf("a person cannot play a game whose view is %T", view)
	}
	return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}, nil
}

func (*seat) Close() {}
