package gamecmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/palestra-arena/palestra/services/internal/author/gamecheck"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

type checkCommand struct {
	Game    string   `arg:"" help:"The game's folder, or its grpc:// address."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"One of the game's settings. Give it again for more."`
	Agent   string   `placeholder:"AGENT" help:"The agent for every seat, as play takes it. Default: random."`
	Games   int      `default:"20" placeholder:"N" help:"The most matches to play. Default: ${default}."`
	Sandbox bool     `help:"Build and run the game in the sandbox, as a worker would."`
	JSON    bool     `help:"Print the findings as JSON."`
	flags.Confinement
}

func (checkCommand) Help() string {
	return `It exits with status 1 if the game fails a check. Warnings do not count.

Examples:
  palestra game check ./my-game
  palestra game check ./my-game --set rows=8 --sandbox`
}

func (g *checkCommand) Run(ctx context.Context, c *console.Console) error {
	config, err := g.config(ctx, c)
	if err != nil {
		return console.BadInput(err)
	}
	report, err := gamecheck.Run(ctx, config)
	if err != nil {
		return err
	}
	if g.JSON {
		err = c.PrintJSON(report)
	} else {
		err = c.Print(report.String())
	}
	if err == nil && !report.OK {
		err = fmt.Errorf("%s is not ready to be played", report.Game)
	}
	return err
}

func (g *checkCommand) config(ctx context.Context, c *console.Console) (gamecheck.Config, error) {
	kind, err := external.Resolve(ctx, c.Games, g.Game, "")
	switch {
	case err != nil:
		return gamecheck.Config{}, err
	case game.DefinitionOf(kind) == nil:
		return gamecheck.Config{}, fmt.Errorf("%s is built in: give the folder of a game of your own", g.Game)
	case g.Games < 1:
		return gamecheck.Config{}, errors.New("--games must be at least 1")
	}
	config := gamecheck.Config{
		Kind:     kind,
		Scenario: func(kind game.Kind) (game.Scenario, error) { return flags.Scenario(c, kind, g.Set) },
		Agent:    local.Address(g.Agent),
		Matches:  g.Games,
	}
	if _, err := config.Scenario(kind); err != nil {
		return config, err
	}
	c.Games = c.Games.With(kind)
	config.Seats, err = local.SeatConfig(c)
	config.Seats.InProcess = true
	if g.Sandbox {
		config.Seats.Sandbox = sandbox.New(g.SandboxConfig())
		config.Seats.ConfinePaths = true
	}
	return config, err
}
