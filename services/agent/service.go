// Package agent is the agent service: a gRPC server that plays many matches at
// once, by default with Palestra's built-in agents.
package agent

import (
	"context"
	"log/slog"
	"net"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/edge"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// Config is all that the service needs.
type Config struct {
	Listener net.Listener
	// Agents plays the matches; grpcagent.NewService makes one from definitions.
	Agents agentv1.AgentServiceServer
	// MaxMatches is how many matches it holds at once. One more is refused.
	MaxMatches int
	// Drain is how long matches in progress get to finish once it is stopped.
	Drain time.Duration
	Log   *slog.Logger
}

// Run serves until ctx ends.
func Run(ctx context.Context, config Config) error {
	server := edge.NewServer(edge.Config{Log: config.Log, ShowPanics: true})
	agentv1.RegisterAgentServiceServer(server, &bounded{
		AgentServiceServer: config.Agents, limit: config.MaxMatches, room: semaphore.NewWeighted(int64(config.MaxMatches)),
	})
	return server.Run(ctx, config.Listener, config.Drain)
}

// bounded is an AgentService that holds a limited number of matches.
type bounded struct {
	agentv1.AgentServiceServer
	limit int
	room  *semaphore.Weighted
}

func (b *bounded) Play(stream grpc.BidiStreamingServer[agentv1.PlayRequest, agentv1.PlayResponse]) error {
	if !b.room.TryAcquire(1) {
		return status.Errorf(codes.ResourceExhausted, "the service already holds its limit of %d matches", b.limit)
	}
	defer b.room.Release(1)
	return b.AgentServiceServer.Play(stream)
}
