package seat

import (
	"context"
	"errors"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// closeGrace is how long an agent gets to read the end and close its side.
const closeGrace = 250 * time.Millisecond

// link is an open connection to an agent.
type link interface {
	// send delivers a message if it can. If it cannot, receive will say why.
	send(message *agentv1.RefereeMessage)
	// receive is referee.Seat's Receive. It need not be called again after its final error.
	receive(ctx context.Context) (*agentv1.AgentMessage, error)
	// closeSend tells the agent that no more will come.
	closeSend()
	// abort makes every call return, and releases the link. It may be called
	// more than once, and from any goroutine.
	abort()
}

// linkSeat is the seat for any link.
type linkSeat struct {
	connect func(context.Context) (link, error)
	choice  choice

	link link
	last error // why the link ended
}

func (s *linkSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	if message.GetStart() != nil {
		link, err := s.connect(ctx)
		if err != nil {
			return err
		}
		s.link = link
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

func (s *linkSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if s.last != nil {
		return nil, s.last
	}
	message, err := s.link.receive(ctx)
	if isFinal(err) && !errors.Is(err, ctx.Err()) {
		s.last = err
	}
	return message, err
}

func (s *linkSeat) Close() {
	if s.link == nil {
		return
	}
	s.link.closeSend()
	timer := time.AfterFunc(closeGrace, s.link.abort)
	defer timer.Stop()
	for s.last == nil {
		_, _ = s.Receive(context.Background()) // messages after the end are discarded
	}
	s.link.abort()
}
