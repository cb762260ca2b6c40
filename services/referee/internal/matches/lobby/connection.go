package lobby

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

const (
	pings = 3
	// pingTimeout is how long an agent that ignores pings delays its match.
	pingTimeout = time.Second
)

var errDisconnected = errors.New("the connection has ended")

type joinStream = grpc.BidiStreamingServer[agentv1.JoinRequest, agentv1.JoinResponse]

// connection is one Join stream. It plays one seat of one match.
type connection struct {
	stream joinStream
	// process names the agent's process, which may call again. It is empty if the agent gave no name.
	process string
	inbox   chan *agentv1.JoinRequest
	seated  atomic.Bool

	alive      context.Context // its cause is why the connection has ended
	disconnect context.CancelCauseFunc
}

func newConnection(stream joinStream, process string) *connection {
	c := &connection{stream: stream, process: process, inbox: make(chan *agentv1.JoinRequest)}
	c.alive, c.disconnect = context.WithCancelCause(stream.Context())
	go c.read()
	return c
}

func (c *connection) read() {
	for {
		request, err := c.stream.Recv()
		if err != nil {
			c.disconnect(err)
			return
		}
		select {
		case c.inbox <- request:
		case <-c.alive.Done():
			return
		}
	}
}

func (c *connection) ended() bool { return c.alive.Err() != nil }

// waiting reports whether the connection is ready to take a seat.
func (c *connection) waiting() bool { return !c.ended() && !c.seated.Load() }

// finalStatus returns the status with which to close the stream of a connection that has ended.
func (c *connection) finalStatus() error {
	cause := context.Cause(c.alive)
	if errors.Is(cause, errMatchOver) || errors.Is(cause, io.EOF) {
		return nil
	}
	return cause
}

// send delivers a response if it can. If it cannot, the next receive fails.
func (c *connection) send(ctx context.Context, response *agentv1.JoinResponse) {
	// Only ending the stream can interrupt a Send that is blocked.
	stop := context.AfterFunc(ctx, func() { c.disconnect(errMatchOver) })
	defer stop()
	if !c.ended() {
		_ = c.stream.Send(response)
	}
}

func (c *connection) sendMessage(ctx context.Context, message *agentv1.RefereeMessage) {
	c.send(ctx, &agentv1.JoinResponse{Kind: &agentv1.JoinResponse_Message{Message: message}})
}

func (c *connection) receive(ctx context.Context) (*agentv1.JoinRequest, error) {
	select {
	case request := <-c.inbox:
		return request, nil
	case <-c.alive.Done():
		return nil, errDisconnected
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// roundTrip returns the fastest of a few pings, or 0 if none is answered.
func (c *connection) roundTrip(ctx context.Context, now func() time.Time) (fastest time.Duration) {
	limited, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	for number := uint32(1); number <= pings; number++ {
		began := now()
		c.send(ctx, &agentv1.JoinResponse{Kind: &agentv1.JoinResponse_Ping{Ping: &agentv1.Ping{Number: number}}})
		answer, err := c.receive(limited)
		if err != nil || answer.GetPong().GetNumber() != number {
			break
		}
		if trip := now().Sub(began); number == 1 || trip < fastest {
			fastest = trip
		}
	}
	return fastest
}
