// Package grpcgame serves a game over gRPC, for a referee to dial.
package grpcgame

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/internal/edge"
	"github.com/palestra-arena/palestra/internal/rpc"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// drain is how long matches in progress get to finish when Serve is stopped.
const drain = 5 * time.Second

// Serve offers a game as a GameService, with health and reflection, until ctx ends. It listens at
// address ("HOST:PORT" or "unix:PATH"). gameYAML is the text of its game.yaml, which tells a referee
// what the game is. A panic ends only its own match, and its stack trace goes to standard error.
func Serve(ctx context.Context, address string, definition game.Definition, gameYAML string) error {
	listener, err := rpc.Listen(ctx, address)
	if err != nil {
		return err
	}
	server := edge.NewServer(edge.Config{Log: slog.New(slog.NewTextHandler(os.Stderr, nil))})
	gamev1.RegisterGameServiceServer(server, NewService(definition, gameYAML, os.Stderr))
	return server.Run(ctx, listener, drain)
}

// NewService returns a game as a service, for a gRPC server of one's own. Stack traces go to log.
func NewService(definition game.Definition, gameYAML string, log io.Writer) gamev1.GameServiceServer {
	return &service{definition: definition, gameYAML: gameYAML, log: log}
}

type service struct {
	gamev1.UnimplementedGameServiceServer
	definition game.Definition
	gameYAML   string
	log        io.Writer
}

func (s *service) Describe(context.Context, *gamev1.DescribeRequest) (*gamev1.DescribeResponse, error) {
	return &gamev1.DescribeResponse{GameYaml: s.gameYAML}, nil
}

func (s *service) Play(stream gamev1.GameService_PlayServer) error {
	session := s.definition.NewSession(s.log)
	for {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		message, err := protojson.Marshal(request.GetMessage())
		if err != nil {
			return err
		}
		answer := &gamev1.GameMessage{}
		if err := protojson.Unmarshal(session.Answer(message), answer); err != nil {
			return err
		}
		if err := stream.Send(&gamev1.PlayResponse{Message: answer}); err != nil {
			return err
		}
	}
}
