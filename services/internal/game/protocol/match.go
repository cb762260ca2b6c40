// Package protocol is the referee's side of the game protocol. A Match turns the conversation
// with a game into a referee.Game, and trusts nothing that the game says.
//
// A Link carries the conversation. The same Match also plays a record's states back, with no
// link and no code.
package protocol

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/internal/seconds"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// Link carries one match's conversation with a game.
type Link interface {
	// Ask sends a message and returns the answer, which must come within limit. An error says
	// what the game did, as in "it exited with status 1".
	Ask(ctx context.Context, message *gamev1.RefereeMessage, limit time.Duration) (*gamev1.GameMessage, error)
	// Log returns what a game that has failed has printed. It may end the game.
	Log() string
	// Release ends the link. If reusable is set, the game is ready for another begin.
	Release(reusable bool)
}

// Match is one match of a game that speaks the protocol. It is a referee.StateGame.
type Match struct {
	history

	// ask and link are nil in a match that is played back.
	ask  func(message *gamev1.RefereeMessage, limit time.Duration) (*gamev1.GameMessage, error)
	link Link
	// expected is the state that a record has after the next move.
	expected *gamev1.State
	// interruptible is set while the game would take a begin in the middle of this match.
	interruptible bool
}

// Begin starts a match over a link, which it releases when the match is closed. The match
// ends with ctx. If the game fails, then or later, the error is a *Fault.
func Begin(ctx context.Context, spec *matchv1.Spec, link Link) (*Match, error) {
	m := &Match{history: newHistory(spec.GetCustom()), link: link}
	m.ask = func(message *gamev1.RefereeMessage, limit time.Duration) (*gamev1.GameMessage, error) {
		return link.Ask(ctx, message, limit)
	}
	if err := m.begin(len(spec.GetHistory())); err != nil {
		link.Release(false)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, m.fault(err)
	}
	return m, nil
}

func (m *Match) begin(historyMoves int) error {
	begin := &gamev1.Begin{
		Seats:    uint32(m.Seats()),
		Seed:     m.setup.GetSeed(),
		Secret:   m.setup.GetSecret(),
		Settings: m.setup.GetSettings(),
		Open:     m.definition.GetOpen(),
	}
	if historyMoves > 0 {
		begin.History = new(uint32(historyMoves))
	}
	if begin.GetSettings() == nil {
		begin.Settings = new(structpb.Struct)
	}
	message := &gamev1.RefereeMessage{Kind: &gamev1.RefereeMessage_Begin{Begin: begin}}
	state, refusal, err := m.exchange(message, startupTime+m.answerTime())
	switch {
	case err != nil:
		return err
	case refusal != nil:
		return fmt.Errorf("it refuses these settings: %s", plain.Line(refusal.GetReason(), maxCauseBytes))
	}
	m.interruptible = state.GetReusable()
	return m.advance(nil, state)
}

// Playback starts a match that takes its states from a record, as referee.Replay gives them.
func Playback(header *matchv1.Header) (*Match, error) {
	setup := header.GetSpec().GetCustom()
	if err := CheckSetup(setup); err != nil {
		return nil, err
	}
	m := &Match{history: newHistory(setup)}
	if err := m.advance(nil, header.GetState()); err != nil {
		return nil, fmt.Errorf("its first state is wrong: %w", err)
	}
	return m, nil
}

func (m *Match) answerTime() time.Duration { return seconds.Duration(m.definition.GetAnswerSeconds()) }

// exchange returns the game's answer to a message: a state, a refusal or an error.
func (m *Match) exchange(message *gamev1.RefereeMessage, limit time.Duration) (*gamev1.State, *gamev1.Refusal, error) {
	answer, err := m.ask(message, limit)
	switch {
	case err != nil:
		return nil, nil, err
	case answer.GetFailure() != nil:
		return nil, nil, fmt.Errorf("it reports: %s", plain.Line(answer.GetFailure().GetCause(), maxCauseBytes))
	case answer.GetKind() == nil:
		return nil, nil, errors.New(`it sent a message with none of "state", "refusal" and "failure"`)
	}
	return answer.GetState(), answer.GetRefusal(), nil
}

// Brief implements referee.Game.
func (m *Match) Brief(start *agentv1.Start) {
	told := maps.Clone(m.setup.GetSettings().GetFields())
	for _, name := range m.definition.GetPrivateSettings() {
		delete(told, name)
	}
	start.Rules = &agentv1.Start_Custom{Custom: &agentv1.CustomRules{Settings: &structpb.Struct{Fields: told}}}
}

// Observe implements referee.Game.
func (m *Match) Observe(observation *agentv1.Observation) {
	view := &agentv1.CustomView{View: m.state.GetView(), LegalMoves: m.state.GetLegalMoves()}
	if view.GetView() == nil {
		view.View = structpb.NewNullValue()
	}
	if m.definition.GetOpen() {
		view.Snapshot = m.state.GetSnapshot()
	}
	observation.View = &agentv1.Observation_Custom{Custom: view}
}

// Apply implements referee.Game.
func (m *Match) Apply(action *agentv1.Action) error {
	move := action.GetCustom().GetMove()
	if err := m.checkMove(move); err != nil {
		return err
	}
	if m.link == nil {
		return m.advance(move, m.expected)
	}
	turn, seat := m.turns+1, m.ToAct()
	refusal, err := m.play(move)
	switch {
	case err != nil:
		m.interruptible = false
		fault := m.fault(err)
		fault.Turn, fault.Seat, fault.Move = turn, seat, JSON(move)
		return fault
	case refusal != nil && refusal.GetReason() == "":
		return referee.Refuse("the game does not accept the move %s", JSON(move))
	case refusal != nil:
		return referee.Refuse("%s", refusal.GetReason())
	case m.expected != nil:
		return Compare(m.expected, m.State())
	}
	return nil
}

func (m *Match) fault(cause error) *Fault {
	transient := errors.Is(cause, errLate) || errors.Is(cause, errUnreachable)
	return &Fault{Game: m.Name(), Cause: cause.Error(), Transient: transient, Log: m.link.Log()}
}

// checkMove refuses a move that no game could be sent.
func (m *Match) checkMove(move *structpb.Value) error {
	if move == nil {
		return referee.Refuse(`the action has no move: write "custom": {"move": …}`)
	}
	if err := checkValue(move, 0); err != nil {
		return referee.Refuse("the move %v", err)
	}
	limit := min(maxMoveBytes, m.moveShare()+m.reserves[m.ToAct()-1])
	if size := proto.Size(move); size > limit && !m.Lists(move) {
		return referee.Refuse("the move has %d bytes, and the limit in this turn is %d", size, limit)
	}
	return nil
}

// play sends a move to the game, and takes the state that follows.
func (m *Match) play(move *structpb.Value) (*gamev1.Refusal, error) {
	apply := &gamev1.Apply{Seat: uint32(m.ToAct()), Move: move}
	message := &gamev1.RefereeMessage{Kind: &gamev1.RefereeMessage_Apply{Apply: apply}}
	state, refusal, err := m.exchange(message, m.answerTime())
	switch {
	case err != nil:
		return nil, err
	case refusal == nil:
		return nil, m.advance(move, state)
	case m.Lists(move):
		// An agent that trusts the list would otherwise be failed for the game's mistake.
		return nil, fmt.Errorf("it refused a move that it had listed as legal: %s",
			plain.Line(refusal.GetReason(), maxCauseBytes))
	}
	return refusal, nil
}

// Lists reports whether a move is among the legal moves of the present state.
func (m *Match) Lists(move *structpb.Value) bool {
	return slices.ContainsFunc(m.state.GetLegalMoves(), func(legal *structpb.Value) bool {
		return proto.Equal(legal, move)
	})
}

// Expect implements referee.StateGame.
func (m *Match) Expect(state *gamev1.State) { m.expected = state }

// Close releases the game.
func (m *Match) Close() {
	if m.link != nil {
		m.link.Release(m.interruptible || m.state.GetToAct() == 0 && m.state.GetReusable())
	}
}
