package seat

import (
	"context"
	"errors"
	"io"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// stream is a link over AgentService's Play.
type stream struct {
	grpc.ClientStream
	*inbox
	cancel context.CancelFunc
	// explain turns the error that ended the stream into the agent's failure.
	explain func(error) error
}

// openStream opens a stream that outlives ctx, which bounds only the opening.
func openStream(ctx context.Context, conn *grpc.ClientConn, explain func(error) error) (*stream, error) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopWatching := context.AfterFunc(ctx, cancel)
	defer stopWatching()
	play, err := agentv1.NewAgentServiceClient(conn).Play(lasting,
		grpc.MaxCallRecvMsgSize(rpc.MaxMessageBytes),
		grpc.ForceCodecV2(lenientCodec{encoding.GetCodecV2(proto.Name)}))
	if err != nil {
		cancel()
		return nil, err
	}
	s := &stream{ClientStream: play, cancel: cancel, explain: explain}
	s.inbox = newInbox(s.read)
	return s, nil
}

func (s *stream) send(message *agentv1.RefereeMessage) {
	_ = s.SendMsg(&agentv1.PlayRequest{Message: message})
}

func (s *stream) read() (*agentv1.AgentMessage, error) {
	var reply lenientReply
	if err := s.RecvMsg(&reply); err != nil {
		return nil, s.explain(err)
	}
	if reply.err != nil {
		return nil, referee.Refuse("the message cannot be read: %v", reply.err)
	}
	return reply.GetMessage(), nil
}

func (s *stream) closeSend() { _ = s.CloseSend() }

func (s *stream) abort() { s.cancel() }

// streamFailure says in plain words what the end of a stream means for its agent.
func streamFailure(err error) error {
	if errors.Is(err, io.EOF) {
		return referee.Fail(referee.StatusCrashed, "it closed its stream")
	}
	switch s := status.Convert(err); {
	case s.Code() == codes.ResourceExhausted && strings.Contains(s.Message(), "larger than max"):
		return referee.Fail(referee.StatusLimit, "it sent a message over the limit of %d MiB", rpc.MaxMessageBytes>>20)
	case s.Code() == codes.Unavailable:
		return referee.Fail(referee.StatusCrashed, "the connection to it was lost")
	case s.Code() == codes.Unimplemented:
		return referee.Fail(referee.StatusCrashed, "it answered that it does not serve palestra.agent.v1.AgentService")
	default:
		return referee.Fail(referee.StatusCrashed, "it failed: %s", s.Message())
	}
}

// lenientCodec keeps a stream alive after a reply that does not decode, so that the
// reply can be rejected like any other bad one.
type lenientCodec struct{ encoding.CodecV2 }

type lenientReply struct {
	agentv1.PlayResponse
	err error
}

func (c lenientCodec) Unmarshal(data mem.BufferSlice, into any) error {
	reply := into.(*lenientReply)
	reply.err = c.CodecV2.Unmarshal(data, &reply.PlayResponse)
	return nil
}
