package agentcmd

import (
	"context"
	"fmt"

	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

type agentListCommand struct {
	Service string `arg:"" optional:"" help:"A running agent service, such as grpc://localhost:9000."`
	JSON    bool   `help:"Print JSON."`
	flags.AgentAccess
}

func (agentListCommand) Help() string {
	return `Examples:
  palestra agent list
  palestra agent list grpc://localhost:9000`
}

func (a *agentListCommand) Run(ctx context.Context, c *console.Console) error {
	address := seat.Address{Kind: seat.BuiltIn}
	if a.Service != "" {
		var err error
		if address, err = seat.Parse(a.Service); err != nil {
			return console.BadInput(err)
		}
		if !address.Remote() {
			return console.BadInput(
				fmt.Errorf(
					"%q is not a running service: write grpc://HOST:PORT, grpcs://HOST:PORT or unix:PATH",
					a.Service,
				),
			)
		}
	}
	access, err := a.Access()
	if err != nil {
		return console.BadInput(err)
	}
	config, err := local.SeatConfig(c)
	if err != nil {
		return err
	}
	host := seat.NewHost(config)
	defer host.Close()
	offered, err := host.Describe(ctx, address, access)
	if err != nil {
		return err
	}
	if a.JSON {
		return c.PrintJSON(terminal.NewAgents(offered))
	}
	return c.Print(terminal.NewAgents(offered).String())
}
