// Package human lets a person take a seat. Each observation becomes a question, which a
// page shows, and the choice that comes back becomes the action.
package human

import (
	"context"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Resign is the choice to give up a match.
const Resign = "resign"

// Resignation returns the error with which a Player resigns.
func Resignation() error { return referee.Fail(referee.StatusResigned, "the player resigned") }

// Playable is a game with questions of its own, which its own viewer scripts show. In any
// other game, a person picks one of the legal moves, or types one if the game lists none.
type Playable interface {
	// NewHumanPlayer returns the player for one seat of one match.
	NewHumanPlayer(start *agentv1.Start, prompter *Prompter) Player
}

// Player turns a person's choices into the actions of one seat.
type Player interface {
	// Act asks the person, and returns a legal action. The caller sets its turn.
	Act(ctx context.Context, observation *agentv1.Observation) (*agentv1.Action, error)
}

// NewSeat returns a seat, for one match of a game, whose turns go to a person.
func NewSeat(kind game.Kind, prompter *Prompter) referee.Seat {
	return &seat{kind: kind, prompter: prompter}
}

type seat struct {
	kind        game.Kind
	prompter    *Prompter
	player      Player               // nil until the start message
	observation *agentv1.Observation // nil until the first turn
}

func (s *seat) Send(_ context.Context, message *agentv1.RefereeMessage) error {
	if start := message.GetStart(); start != nil {
		s.player = s.newPlayer(start)
	}
	if rejection := message.GetRejection(); rejection != nil {
		picker, ok := s.player.(*movePicker)
		if !ok {
			return fmt.Errorf("a move that was offered to the person was refused: %s", rejection.GetReason())
		}
		picker.refusal = rejection.GetReason()
		return nil
	}
	s.observation = message.GetObservation()
	return nil
}

func (s *seat) newPlayer(start *agentv1.Start) Player {
	if playable, ok := s.kind.(Playable); ok {
		return playable.NewHumanPlayer(start, s.prompter)
	}
	return &movePicker{game: s.kind.Info().Name, seat: start.GetSeat(), prompter: s.prompter}
}

func (s *seat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if s.observation == nil {
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{Name: "human"}}}, nil
	}
	action, err := s.player.Act(ctx, s.observation)
	if err != nil {
		return nil, err
	}
	action.Turn = s.observation.GetTurn()
	return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}, nil
}

func (*seat) Close() {}
