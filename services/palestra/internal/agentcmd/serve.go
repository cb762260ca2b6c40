package agentcmd

import (
	"context"
	"errors"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/rpc"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/seat/relay"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

type agentServeCommand struct {
	Spec       string        `arg:"" optional:"" help:"Any agent, as play takes it. Default: all the built-in ones."`
	Listen     string        `default:"127.0.0.1:9000" env:"PALESTRA_LISTEN" placeholder:"ADDRESS" help:"HOST:PORT or unix:PATH. Default: ${default}."`
	MaxMatches *int          `placeholder:"N" help:"How many matches to hold at once. Default: 4096, or 64 with an agent of your own."`
	Drain      time.Duration `default:"5s" help:"How long matches in progress get to finish when the service is stopped."`
	Token      string        `env:"PALESTRA_AGENT_TOKEN" help:"Refuse a referee that does not give this token."`
	flags.Certificate
}

func (agentServeCommand) Help() string {
	return `Example:
  palestra agent serve &
  palestra play ${game} grpc://localhost:9000/${agent}${opponents}
  palestra agent serve ./my-agent --listen 0.0.0.0:9001 &
  palestra play ${game} grpc://localhost:9001${opponents}`
}

func (a *agentServeCommand) Run(ctx context.Context, c *console.Console) error {
	const manyStreams, manyProcesses = 4096, 64
	maxMatches := manyStreams
	if a.MaxMatches != nil {
		maxMatches = *a.MaxMatches
	} else if a.Spec != "" {
		maxMatches = manyProcesses
	}
	if maxMatches < 1 {
		return console.BadInput(errors.New("--max-matches must be at least 1"))
	}
	secure, err := a.TLS()
	if err != nil {
		return console.BadInput(err)
	}
	agents := grpcagent.NewService(time.Now, agentservice.BuiltIns()...)
	if a.Spec != "" {
		hosted, err := newLocalAgent(ctx, c, a.Spec)
		if err != nil {
			return err
		}
		defer hosted.stop()
		agents = relay.NewService(hosted.info, hosted.open, time.Now)
	}
	listener, err := rpc.Listen(ctx, a.Listen)
	if err != nil {
		return err
	}
	c.Say("Serving agents at %s", rpc.Address(listener))
	return agentservice.Run(ctx, agentservice.Config{
		Listener: listener, TLS: secure, Token: a.Token, Agents: agents,
		MaxMatches: maxMatches, Drain: a.Drain, Log: c.Log,
	})
}
