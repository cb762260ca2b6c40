package main

import (
	"context"
	"errors"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/rpc"
	agentservice "github.com/palestra-arena/palestra/services/agent"
)

type agentServeCommand struct {
	Listen     string        `default:"127.0.0.1:9000" env:"PALESTRA_LISTEN" placeholder:"ADDRESS" help:"HOST:PORT or unix:PATH. Default: ${default}."`
	MaxMatches int           `default:"4096" help:"How many matches to hold at once."`
	Drain      time.Duration `default:"5s" help:"How long matches in progress get to finish when the service is stopped."`
}

func (agentServeCommand) Help() string {
	return `Example:
  palestra agent serve &
  palestra play knights grpc://localhost:9000/greedy random`
}

func (a *agentServeCommand) Run(ctx context.Context, c *console) error {
	if a.MaxMatches < 1 {
		return badInput(errors.New("--max-matches must be at least 1"))
	}
	listener, err := rpc.Listen(ctx, a.Listen)
	if err != nil {
		return err
	}
	c.say("Serving agents at %s", rpc.Address(listener))
	return agentservice.Run(ctx, agentservice.Config{
		Listener: listener, Agents: grpcagent.NewService(time.Now, agentservice.BuiltIns()...),
		MaxMatches: a.MaxMatches, Drain: a.Drain, Log: c.log,
	})
}
