// Package agent is the agent service: a gRPC server that plays many matches at
// once, by default with Palestra's built-in agents.
package agent

import (
	"context"
	"crypto/subtle"
	"crypto/tls"
	"log/slog"
	"net"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/edge"
	"github.com/palestra-arena/palestra/internal/trust"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// Config is all that the service needs.
type Config struct {
	Listener net.Listener
	// TLS secures the listener, if it is set.
	TLS *tls.Config
	// Token, if set, is what a referee must give. Health checks need none.
	Token string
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
	options := []grpc.ServerOption{grpc.Creds(trust.Credentials(config.TLS))}
	if config.Token != "" {
		check := requireToken(config.Token)
		options = append(
			options,
			grpc.ChainUnaryInterceptor(auth.UnaryServerInterceptor(check)),
			grpc.ChainStreamInterceptor(auth.StreamServerInterceptor(check)),
		)
	}
	server := edge.NewServer(edge.Config{Log: config.Log, ShowPanics: true, Options: options})
	agentv1.RegisterAgentServiceServer(server, &bounded{
		AgentServiceServer: config.Agents,
		limit:              config.MaxMatches,
		room:               semaphore.NewWeighted(int64(config.MaxMatches)),
	})
	return server.Run(ctx, config.Listener, config.Drain)
}

func requireToken(token string) auth.AuthFunc {
	return func(ctx context.Context) (context.Context, error) {
		given, _ := auth.AuthFromMD(ctx, "bearer")
		method, _ := grpc.Method(ctx)
		if method != grpc_health_v1.Health_Check_FullMethodName &&
			subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			return nil, status.Error(
				codes.Unauthenticated,
				"the agent service asks for a token, and was not given the right one",
			)
		}
		return ctx, nil
	}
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
