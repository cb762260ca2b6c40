package seat

import (
	"context"
	"errors"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// closeGrace is how long an agent gets to read the end and close its side.
const closeGrace = 250 * time.Millisecond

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

// linkSeat is the seat for any link. It makes the link's calls obey a context, and
// reads one message ahead at most, so an agent that floods it is made to wait.
type linkSeat struct {
	connect func(context.Context) (link, error)
	choice  choice

	link  link
	inbox chan received // closed when the link ends
	last  error         // why the link ended
}

type received struct {
	message *agentv1.AgentMessage
	err     error
}

func (s *linkSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	if message.GetStart() != nil {
		link, err := s.connect(ctx)
		if err != nil {
			return err
		}
		s.link = link
		s.inbox = make(chan received)
		go s.read()
	}
	if s.link == nil {
		return errors.New("the agent was never reached")
	}
	s.choice.fill(message)
	stopWatching := context.AfterFunc(ctx, s.link.abort)
	defer stopWatching()
	s.link.send(message)
	return ctx.Err()
}

func (s *linkSeat) read() {
	defer close(s.inbox)
	for {
		message, err := s.link.receive()
		if _, refused := errors.AsType[*referee.Refusal](err); err != nil && !refused {
			s.last = err
			return
		}
		s.inbox <- received{message: message, err: err}
	}
}

func (s *linkSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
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

func (s *linkSeat) Close() {
	if s.link == nil {
		return
	}
	s.link.closeSend()
	timer := time.AfterFunc(closeGrace, s.link.abort)
	defer timer.Stop()
	for range s.inbox { //nolint:revive // messages after the end are discarded
	}
	s.link.abort()
}
