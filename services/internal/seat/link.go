package seat

import (
	"context"
	"errors"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// hangUpGrace is how long an agent gets to read the end and hang up by itself.
const hangUpGrace = 250 * time.Millisecond

// link is an open connection to an agent, whose calls block.
type link interface {
	// send delivers a message if it can. If it cannot, receive will say why.
	send(message *agentv1.RefereeMessage)
	// receive has the errors of referee.Seat's Receive.
	receive() (*agentv1.AgentMessage, error)
	// closeSend tells the agent that no more will come.
	closeSend()
	// abort makes every call return, and releases the link. It may be called
	// more than once, and from any goroutine.
	abort()
}

// linked is the seat for any link. It makes the link's calls obey a context, and
// reads one message ahead at most, so that a flood waits in the agent.
type linked struct {
	connect func(context.Context) (link, error)
	choice  choice

	link  link
	inbox chan received // closed after the link's last word
	last  error
}

type received struct {
	message *agentv1.AgentMessage
	err     error
}

func (s *linked) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	if message.GetStart() != nil {
		link, err := s.connect(ctx)
		if err != nil {
			return err
		}
		s.link, s.inbox = link, make(chan received)
		go s.read()
	}
	if s.link == nil {
		return errors.New("the agent was never reached")
	}
	s.choice.fill(message)
	defer context.AfterFunc(ctx, s.link.abort)()
	s.link.send(message)
	return ctx.Err()
}

func (s *linked) read() {
	defer close(s.inbox)
	for {
		message, err := s.link.receive()
		if _, refused := errors.AsType[*referee.Refusal](err); err != nil && !refused {
			s.last = err
			return
		}
		s.inbox <- received{message, err}
	}
}

func (s *linked) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	select {
	case r, open := <-s.inbox:
		if !open {
			return nil, s.last
		}
		return r.message, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *linked) Close() {
	if s.link == nil {
		return
	}
	s.link.closeSend()
	impatience := time.AfterFunc(hangUpGrace, s.link.abort)
	defer impatience.Stop()
	for range s.inbox { //nolint:revive // what it says now is too late
	}
	s.link.abort()
}
