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
	// pingPatience is how long an agent that ignores pings delays its match.
	pingPatience = time.Second
)

// errGone is returned for a guest whose connection has ended.
var errGone = errors.New("the connection has ended")

// guest is one Join stream.
type guest struct {
	stream  grpc.BidiStreamingServer[agentv1.JoinRequest, agentv1.JoinResponse]
	inbox   chan *agentv1.JoinRequest
	seated  atomic.Bool
	stay    context.Context // its cause is why the guest has left
	dismiss context.CancelCauseFunc
}

func newGuest(stream grpc.BidiStreamingServer[agentv1.JoinRequest, agentv1.JoinResponse]) *guest {
	g := &guest{stream: stream, inbox: make(chan *agentv1.JoinRequest)}
	g.stay, g.dismiss = context.WithCancelCause(stream.Context())
	go g.read()
	return g
}

func (g *guest) read() {
	for {
		request, err := g.stream.Recv()
		if err != nil {
			g.dismiss(err)
			return
		}
		select {
		case g.inbox <- request:
		case <-g.stay.Done():
			return
		}
	}
}

// farewell returns the status with which to end the stream of a guest who has left.
func (g *guest) farewell() error {
	if cause := context.Cause(g.stay); !errors.Is(cause, errMatchOver) && !errors.Is(cause, io.EOF) {
		return cause
	}
	return nil
}

// send delivers a response if it can. If it cannot, receive will say so.
func (g *guest) send(ctx context.Context, response *agentv1.JoinResponse) {
	defer context.AfterFunc(ctx, func() { g.dismiss(errMatchOver) })()
	if g.stay.Err() == nil {
		_ = g.stream.Send(response)
	}
}

func (g *guest) say(ctx context.Context, message *agentv1.RefereeMessage) {
	g.send(ctx, &agentv1.JoinResponse{Kind: &agentv1.JoinResponse_Message{Message: message}})
}

func (g *guest) receive(ctx context.Context) (*agentv1.JoinRequest, error) {
	select {
	case request := <-g.inbox:
		return request, nil
	case <-g.stay.Done():
		return nil, errGone
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// roundTrip returns the fastest of a few pings, or 0 if none is answered.
func (g *guest) roundTrip(ctx context.Context, now func() time.Time) (fastest time.Duration) {
	patience, cancel := context.WithTimeout(ctx, pingPatience)
	defer cancel()
	for number := uint32(1); number <= pings; number++ {
		began := now()
		g.send(ctx, &agentv1.JoinResponse{Kind: &agentv1.JoinResponse_Ping{Ping: &agentv1.Ping{Number: number}}})
		if answer, err := g.receive(patience); err != nil || answer.GetPong().GetNumber() != number {
			break
		}
		if trip := now().Sub(began); number == 1 || trip < fastest {
			fastest = trip
		}
	}
	return fastest
}
