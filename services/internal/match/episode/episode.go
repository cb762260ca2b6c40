// Package episode plays matches one move at a time, for a learning agent in another process.
//
// An episode is an ordinary refereed match. Its learner's seats wait for their moves, and the
// other seats play as they would anywhere.
package episode

import (
	"context"
	"errors"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// episode is a match that runs in a goroutine of its own. It sends one pause each time that the
// learner is to act, and a last one when it is over.
type episode struct {
	instance game.Instance
	shown    picture.Picture // what the game's frames add up to, if it has any
	actions  chan *agentv1.Action
	pauses   chan pause
	cancel   context.CancelFunc
	over     bool // the last pause has been received
}

// pause is what the learner is told when an episode waits or ends.
type pause struct {
	answer []byte
	last   bool
	err    error
}

// begin starts a match. The learner takes the seats whose agent is stdio.
func (s *Server) begin(ctx context.Context, spec *matchv1.Spec) (*episode, error) {
	ctx, cancel := context.WithCancel(ctx)
	instance, err := s.Host.StartGame(ctx, spec)
	if err != nil {
		cancel()
		return nil, err
	}
	e := &episode{
		instance: instance,
		actions:  make(chan *agentv1.Action, 1),
		pauses:   make(chan pause, 1),
		cancel:   cancel,
	}
	match := referee.Match{Spec: spec, Game: instance, Seats: make([]referee.Seat, len(spec.GetSeats()))}
	for i, entrant := range spec.GetSeats() {
		if seat.IsStdio(entrant) {
			match.Seats[i] = &learnerSeat{server: s, episode: e, number: i + 1, failed: make([]bool, len(match.Seats))}
		}
	}
	if source, ok := instance.(picture.Source); ok {
		match.Progress = func(referee.Record) { e.shown.Apply(source.Frame()) }
	}
	go func() {
		record, err := s.Runner.PlayMatch(ctx, match)
		if err != nil {
			e.pauses <- pause{last: true, err: err}
			return
		}
		answer, err := s.encodeEnd(record.Result)
		e.pauses <- pause{last: true, answer: answer, err: err}
	}()
	return e, nil
}

// act hands over the learner's move. The next call of wait returns what follows from it.
func (e *episode) act(action *agentv1.Action) error {
	if e == nil || e.over {
		return errors.New("there is no episode in play: call reset")
	}
	e.actions <- action
	return nil
}

func (e *episode) wait() ([]byte, error) {
	p := <-e.pauses
	e.over = p.last
	return p.answer, p.err
}

// close abandons the match if it is still in play, and releases its game. The episode may be nil.
func (e *episode) close() {
	if e == nil {
		return
	}
	e.cancel()
	for !e.over {
		_, _ = e.wait() // the match ends with the error of its cancelled context
	}
	e.instance.Close()
}

// learnerSeat is one of the learner's seats.
type learnerSeat struct {
	server  *Server
	episode *episode
	number  int
	failed  []bool // false for each seat, since a failure ends the match

	asked  *agentv1.RefereeMessage // the latest
	answer []byte                  // the learner has been sent it by the time that it is reused
}

func (s *learnerSeat) Send(_ context.Context, message *agentv1.RefereeMessage) error {
	s.asked = message
	return nil
}

// Receive gives up at the first rejection, since an environment cannot ask for a step again.
func (s *learnerSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if s.asked.GetStart() != nil {
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{}}}, nil
	}
	if rejection := s.asked.GetRejection(); rejection != nil {
		return nil, referee.Fail(referee.StatusIllegal, "%s", rejection.GetReason())
	}
	e, observation := s.episode, s.asked.GetObservation()
	s.answer = s.server.appendTurn(s.answer[:0], s.number, observation, e.instance.Result(s.failed))
	e.pauses <- pause{answer: s.answer}
	select {
	case action := <-e.actions:
		reply := &agentv1.Action{Turn: observation.GetTurn(), Move: action.GetMove()}
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: reply}}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (*learnerSeat) Close() {}
