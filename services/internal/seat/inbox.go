package seat

import (
	"context"
	"errors"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// inbox makes a read that blocks obey a context. It reads one message ahead at most, so an agent
// that floods it is made to wait.
type inbox struct {
	messages chan received // closed when the agent's output ends
	last     error         // why it ended
}

type received struct {
	message *agentv1.AgentMessage
	err     error
}

// newInbox calls read in a goroutine, until that returns an error which is not a *referee.Refusal.
func newInbox(read func() (*agentv1.AgentMessage, error)) *inbox {
	b := &inbox{messages: make(chan received)}
	go func() {
		defer close(b.messages)
		for {
			message, err := read()
			if isFinal(err) {
				b.last = err
				return
			}
			b.messages <- received{message: message, err: err}
		}
	}()
	return b
}

func (b *inbox) receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	select {
	case r, open := <-b.messages:
		if !open {
			return nil, b.last
		}
		return r.message, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// isFinal reports whether no message can follow an error from reading one.
func isFinal(err error) bool {
	_, refused := errors.AsType[*referee.Refusal](err)
	return err != nil && !refused
}
