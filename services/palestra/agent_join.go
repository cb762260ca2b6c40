package main

import (
	"context"
	"time"

	"github.com/palestra-arena/palestra/internal/join"
	"github.com/palestra-arena/palestra/services/internal/seat/relay"
)

type agentJoinCommand struct {
	Spec   string `arg:"" help:"Any agent, as play takes it."`
	Server string `required:"" env:"PALESTRA_SERVER" placeholder:"HOST:PORT" help:"The referee service."`
	Ticket string `required:"" env:"PALESTRA_TICKET" help:"The ticket of a match's seat, or of a tournament's entrant."`
	trustFlags
}

func (agentJoinCommand) Help() string {
	return `The agent runs here, so it needs no open port. It plays until the ticket has no more matches.

Example:
  palestra agent join ./my-agent --server host:7400 --ticket ticket_… --pin sha256:…`
}

func (a *agentJoinCommand) Run(ctx context.Context, c *console) error {
	conn, err := a.dial(a.Server, a.Ticket)
	if err != nil {
		return err
	}
	defer conn.Close()
	local, err := newLocalAgent(ctx, c, a.Spec)
	if err != nil {
		return err
	}
	defer local.stop()
	session := relay.NewSession(local.open, time.Now)
	defer session.Close()
	c.say("Waiting for matches at %s", conn.Target())
	return join.Run(ctx, conn, session.Answer, func(news string) { c.say("%s", news) })
}
