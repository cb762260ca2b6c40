package seat

import (
	"context"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// InProcess returns a seat whose agent thinks in the referee's own goroutine. It
// cannot be interrupted, so it is only for agents that watch their context.
func InProcess(definitions []agent.Definition, name string, options agent.Options, now func() time.Time) referee.Seat {
	return &inProcessSeat{
		session: grpcagent.NewSession(now, definitions...),
		choice:  choice{agent: name, options: options},
		moves:   movesCheck{definitions: definitions, name: name},
	}
}

type inProcessSeat struct {
	session *grpcagent.Session
	choice  choice
	moves   movesCheck
	answer  *agentv1.AgentMessage
}

func (s *inProcessSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = referee.Fail(referee.StatusCrashed, "it panicked: %v", p)
		}
	}()
	if err := s.moves.check(message); err != nil {
		return err
	}
	s.choice.fill(message)
	if s.answer, err = s.session.Answer(ctx, message); err != nil {
		return referee.Fail(referee.StatusCrashed, "it failed: %v", err)
	}
	return nil
}

func (s *inProcessSeat) Receive(context.Context) (*agentv1.AgentMessage, error) { return s.answer, nil }

func (*inProcessSeat) Close() {}

// choice is which of a service's agents a seat asks for.
type choice struct {
	agent   string
	options agent.Options
}

// fill puts the choice in a message, if that is start. With no choice, a relayed
// start keeps that of the referee that sent it.
func (c choice) fill(message *agentv1.RefereeMessage) {
	if start := message.GetStart(); start != nil && (c.agent != "" || c.options != nil) {
		start.Agent = c.agent
		start.Options = c.options
	}
}
