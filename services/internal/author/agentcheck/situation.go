package agentcheck

import (
	"context"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// SituationGame is a game that chooses the situations in which its agents are checked. In
// any other game, an agent plays the first turns of the default scenario from each seat.
type SituationGame interface {
	// Situations returns new situations, of which there must be at least one.
	Situations() ([]Situation, error)
}

// Situation is a short match. Every seat but the agent's plays the first of its legal_moves.
type Situation struct {
	// Game is the state that the match begins in. The check closes it.
	Game game.Instance
	// Seat is the agent's, from 1. Turns is the most turns that it is asked to play.
	Seat, Turns int
	// Clock is what the agent is told of its time.
	Clock *agentv1.TimeControl
	// RejectedTurn is the turn on which an action is rejected as a test, or 0 for none.
	RejectedTurn uint32
	// TurnSeconds is how long a turn may take on average, or 0 for no limit.
	TurnSeconds float64
	// ExampleMove is a well-formed move, as the JSON key and value inside an action. If it
	// is empty, advice shows the first legal move.
	ExampleMove string
}

// generalTurns is how many turns an agent plays from each seat of a game that has no
// situations of its own.
const generalTurns = 10

// situationsOf returns the situations of a game. The caller must close them, even if there
// is an error too.
func situationsOf(ctx context.Context, host *seat.Host, kind game.Kind) ([]Situation, error) {
	if own, ok := kind.(SituationGame); ok {
		return own.Situations()
	}
	scenario, err := game.DefaultScenario(kind)
	if err != nil {
		return nil, err
	}
	info := kind.Info()
	spec := kind.SetUp(scenario, game.Randomness{Seed: 1, UsualStart: true})
	// An agent may use all the time that it is given, so a second a move keeps the check short.
	clock := &agentv1.TimeControl{MoveSeconds: min(info.MoveSeconds, 1), BankSeconds: info.BankSeconds}
	turnSeconds := clock.GetMoveSeconds()
	if turnSeconds == 0 {
		turnsPerSeat := max(1, kind.Describe(spec).MaxTurns/info.Seats)
		turnSeconds = info.BankSeconds / float64(turnsPerSeat)
	}

	var all []Situation
	for number := 1; number <= info.Seats; number++ {
		instance, err := host.StartGame(ctx, spec)
		if err != nil {
			return all, err
		}
		all = append(all, Situation{
			Game:         instance,
			Seat:         number,
			Turns:        generalTurns,
			Clock:        clock,
			RejectedTurn: 1,
			TurnSeconds:  turnSeconds,
		})
	}
	return all, nil
}

// playOtherSeats moves for the other seats, and reports whether the agent is then to act.
func (s Situation) playOtherSeats() (bool, error) {
	for s.Game.ToAct() != 0 && s.Game.ToAct() != s.Seat {
		observation := new(agentv1.Observation)
		s.Game.Observe(observation)
		action := firstLegalAction(observation)
		if action == nil {
			return false, fmt.Errorf("the check cannot move for the other seats of %s, "+
				"because its observations list no legal_moves: try the agent with `palestra play`", s.Game.Name())
		}
		if err := s.Game.Apply(action); err != nil {
			return false, err
		}
	}
	return s.Game.ToAct() != 0, nil
}

// exampleMove returns a well-formed move for an observation, as ExampleMove is written.
func (s Situation) exampleMove(observation *agentv1.Observation) string {
	if s.ExampleMove != "" {
		return s.ExampleMove
	}
	action := firstLegalAction(observation)
	if action == nil {
		return `"custom":{"move":…}`
	}
	field := setField(action, "move")
	move := jsonlines.Append(nil, action.ProtoReflect().Get(field).Message().Interface())
	return fmt.Sprintf("%q:%s", field.Name(), strings.TrimSpace(string(move)))
}

// firstLegalAction returns the action for the first of an observation's legal_moves, or nil
// if it lists none.
func firstLegalAction(observation *agentv1.Observation) *agentv1.Action {
	if custom := observation.GetCustom(); custom != nil {
		if len(custom.GetLegalMoves()) == 0 {
			return nil
		}
		return &agentv1.Action{
			Move: &agentv1.Action_Custom{Custom: &agentv1.CustomMove{Move: custom.GetLegalMoves()[0]}},
		}
	}
	// A game that has messages of its own gives its name to a field of both oneofs.
	viewField := setField(observation, "view")
	view := observation.ProtoReflect().Get(viewField).Message()
	moves := view.Descriptor().Fields().ByName("legal_moves")
	if moves == nil || !view.Has(moves) {
		return nil
	}
	action := new(agentv1.Action)
	moveField := action.ProtoReflect().Descriptor().Fields().ByName(viewField.Name())
	action.ProtoReflect().Set(moveField, view.Get(moves).List().Get(0))
	return action
}

// setField returns the field of a oneof that a message has set, or nil.
func setField(message proto.Message, oneof protoreflect.Name) protoreflect.FieldDescriptor {
	reflected := message.ProtoReflect()
	return reflected.WhichOneof(reflected.Descriptor().Oneofs().ByName(oneof))
}
