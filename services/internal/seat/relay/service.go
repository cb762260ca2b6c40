package relay

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

// NewService returns an AgentService whose one agent is opened anew for each stream.
func NewService(info *agentv1.AgentInfo, open Opener, now func() time.Time) agentv1.AgentServiceServer {
	return &service{info: info, open: open, now: now}
}

type service struct {
	agentv1.UnimplementedAgentServiceServer
	info *agentv1.AgentInfo
	open Opener
	now  func() time.Time
}

func (s *service) Describe(context.Context, *agentv1.DescribeRequest) (*agentv1.DescribeResponse, error) {
	return &agentv1.DescribeResponse{Agents: []*agentv1.AgentInfo{s.info}}, nil
}

func (s *service) Play(stream grpc.BidiStreamingServer[agentv1.PlayRequest, agentv1.PlayResponse]) error {
	session := NewSession(s.open, s.now)
	defer session.Close()
	for {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		answer, err := session.Answer(stream.Context(), request.GetMessage())
		if failure, ok := errors.AsType[*referee.Failure](err); ok {
			return status.Error(codes.Aborted, failure.Cause)
		}
		if err != nil {
			return status.Error(codes.Aborted, err.Error())
		}
		if answer == nil {
			continue
		}
		if err := stream.Send(&agentv1.PlayResponse{Message: answer}); err != nil {
			return err
		}
	}
}
