package agentcmd

import (
	"context"
	"time"

	"github.com/palestra-arena/palestra/internal/join"
	"github.com/palestra-arena/palestra/services/internal/seat/relay"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

type agentJoinCommand struct {
	Spec   string `arg:"" help:"Any agent, as play takes it."`
	Server string `required:"" env:"PALESTRA_SERVER" placeholder:"HOST:PORT" help:"The referee service."`
	Ticket string `required:"" env:"PALESTRA_TICKET" help:"The ticket of a match's seat, or of a tournament's entrant."`
	flags.ServerTrust
}

func (agentJoinCommand) Help() string {
	return `The agent runs here, so it needs no open port. It plays until the ticket has no more matches.

Example:
  palestra agent join ./my-agent --server host:7400 --ticket ticket_… --pin sha256:…`
}

func (a *agentJoinCommand) Run(ctx context.Context, c *console.Console) error {
	conn, err := a.Dial(a.Server, a.Ticket)
	if err != nil {
		return err
	}
	defer conn.Close()
	hosted, err := newLocalAgent(ctx, c, a.Spec)
	if err != nil {
		return err
	}
	defer hosted.stop()
	session := relay.NewSession(hosted.open, time.Now)
	defer session.Close()
	c.Say("Waiting for matches at %s", conn.Target())
	return join.Run(ctx, conn, session.Answer, func(news string) { c.Say("%s", news) })
}
