// Package relay lets any agent on this machine play for a referee elsewhere, by
// passing their messages between a stream and a local seat.
package relay

import (
	"context"
	"errors"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// Opener opens the agent's seat for a match.
type Opener func(ctx context.Context, start *agentv1.Start) (referee.Seat, error)

// Session is one agent's matches, one after another. It survives a broken connection.
type Session struct {
	open Opener
	now  func() time.Time

	seat    referee.Seat
	matchID string
	ready   *agentv1.AgentMessage
	turn    uint32
	action  *agentv1.AgentMessage // the last for this turn
}

// NewSession returns a session, which must be closed.
func NewSession(open Opener, now func() time.Time) *Session { return &Session{open: open, now: now} }

// Answer passes on a message and returns the agent's answer, or nil if it needs none.
// An error means that the agent cannot go on, unless it is ctx's.
func (s *Session) Answer(ctx context.Context, message *agentv1.RefereeMessage) (*agentv1.AgentMessage, error) {
	if start := message.GetStart(); start != nil {
		return s.begin(ctx, message)
	}
	if s.seat == nil {
		return nil, errors.New("the referee did not begin with start")
	}
	switch kind := message.GetKind().(type) {
	case *agentv1.RefereeMessage_Observation:
		// After a reconnection the pending observation comes again. The agent has seen it.
		if kind.Observation.GetTurn() == s.turn {
			if s.action != nil {
				return s.action, nil
			}
			message = nil
		}
		s.turn = kind.Observation.GetTurn()
		s.action = nil
		return s.ask(ctx, message, kind.Observation.GetTimeLeftSeconds())
	case *agentv1.RefereeMessage_Rejection:
		s.action = nil
		return s.ask(ctx, message, kind.Rejection.GetTimeLeftSeconds())
	case *agentv1.RefereeMessage_End:
		_ = s.seat.Send(ctx, message) // it may have gone already
		s.Close()
	}
	return nil, nil
}

// Close ends the match in progress, if there is one.
func (s *Session) Close() {
	if s.seat != nil {
		s.seat.Close()
	}
	*s = Session{open: s.open, now: s.now}
}

// begin answers a start message. It opens the agent's seat, unless the match is being resumed.
func (s *Session) begin(ctx context.Context, message *agentv1.RefereeMessage) (*agentv1.AgentMessage, error) {
	start := message.GetStart()
	if start.GetResumed() && start.GetMatchId() == s.matchID && s.ready != nil {
		return s.ready, nil
	}
	s.Close()
	opened, err := s.open(ctx, start)
	if err != nil {
		return nil, err
	}
	s.seat = opened
	s.matchID = start.GetMatchId()
	if err := s.seat.Send(ctx, message); err != nil {
		return nil, err
	}
	for range referee.MaxBadMessages {
		answer, err := s.seat.Receive(ctx)
		if _, refused := errors.AsType[*referee.Refusal](err); err != nil && !refused {
			return nil, err
		}
		if answer.GetReady() != nil {
			s.ready = answer
			return answer, nil
		}
	}
	return nil, referee.Fail(referee.StatusNoStart, "it sent %d messages and none was ready", referee.MaxBadMessages)
}

// ask sends a question, if there is one, and returns the answer for this turn. A
// message that cannot be read cannot be passed on, so it is rejected here.
func (s *Session) ask(
	ctx context.Context, question *agentv1.RefereeMessage, timeLeft float64,
) (*agentv1.AgentMessage, error) {
	deadline := s.now().Add(seconds.Duration(timeLeft))
	for bad := 1; ; bad++ {
		if question != nil {
			// Cancelling a send would end the agent, which must survive a lost connection.
			if err := s.send(ctx, question); err != nil {
				return nil, err
			}
		}
		answer, err := s.receive(ctx)
		refusal, refused := errors.AsType[*referee.Refusal](err)
		if !refused {
			s.action = answer
			return answer, err
		}
		if bad == referee.MaxBadMessages {
			const format = "%d messages were rejected; the last problem was: %v"
			return nil, referee.Fail(referee.StatusIllegal, format, bad, refusal)
		}
		question = &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Rejection{Rejection: &agentv1.Rejection{
			Turn: s.turn, Reason: refusal.Reason, TimeLeftSeconds: max(0, deadline.Sub(s.now())).Seconds(),
		}}}
	}
}

// sendGrace is how long a send goes on after its context has ended.
const sendGrace = time.Second

func (s *Session) send(ctx context.Context, message *agentv1.RefereeMessage) error {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	stopWatching := context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cancel) })
	defer stopWatching()
	return s.seat.Send(lasting, message)
}

// receive returns the agent's next message. It skips actions for earlier turns.
func (s *Session) receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	for range referee.MaxOldReplies {
		answer, err := s.seat.Receive(ctx)
		if turn := answer.GetAction().GetTurn(); turn == 0 || turn >= s.turn {
			return answer, err
		}
	}
	return nil, referee.Fail(referee.StatusIllegal, "it sent %d actions for earlier turns", referee.MaxOldReplies)
}
