package grpcagent

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/edge"
	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// drain is how long matches in progress get to finish when Serve is stopped.
const drain = 5 * time.Second

// Serve offers the definitions as an agent service, with health and reflection,
// until ctx ends. It listens at address ("HOST:PORT" or "unix:PATH"), or at
// $PALESTRA_LISTEN if a referee started the program. A panic ends only its own
// match, and its stack trace goes to standard error.
func Serve(ctx context.Context, address string, definitions ...agent.Definition) error {
	listener, err := rpc.Listen(ctx, cmp.Or(os.Getenv("PALESTRA_LISTEN"), address))
	if err != nil {
		return err
	}
	server := edge.NewServer(edge.Config{Log: slog.New(slog.NewTextHandler(os.Stderr, nil)), ShowPanics: true})
	agentv1.RegisterAgentServiceServer(server, NewService(time.Now, definitions...))
	return server.Run(ctx, listener, drain)
}
