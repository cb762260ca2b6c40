// Package grpcagent plays agents over gRPC.
package grpcagent

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/clients/go/agent"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// NewService returns an AgentService that offers the definitions, for a gRPC server
// of your own. Its agents tell the time by now.
func NewService(now func() time.Time, definitions ...agent.Definition) agentv1.AgentServiceServer {
	return &service{definitions: definitions, now: now}
}

type service struct {
	agentv1.UnimplementedAgentServiceServer
	definitions []agent.Definition
	now         func() time.Time
}

func (s *service) Play(stream grpc.BidiStreamingServer[agentv1.PlayRequest, agentv1.PlayResponse]) error {
	session := NewSession(s.now, s.definitions...)
	for {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		answer, err := session.Answer(stream.Context(), request.GetMessage())
		if err != nil {
			return status.Error(codes.InvalidArgument, err.Error())
		}
		if answer == nil {
			continue
		}
		if err := stream.Send(&agentv1.PlayResponse{Message: answer}); err != nil {
			return err
		}
	}
}

func (s *service) Describe(context.Context, *agentv1.DescribeRequest) (*agentv1.DescribeResponse, error) {
	response := &agentv1.DescribeResponse{}
	for _, d := range s.definitions {
		info := &agentv1.AgentInfo{Name: d.Name, Version: d.Version, Summary: d.Summary, Games: d.Games}
		for _, option := range d.Options {
			info.Options = append(info.Options, &agentv1.AgentOption{Name: option.Name, Summary: option.Summary})
		}
		response.Agents = append(response.Agents, info)
	}
	return response, nil
}
