package agentcmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/author/agentcheck"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

type agentCheckCommand struct {
	Spec      string        `arg:"" help:"The agent, as play takes it."`
	Game      string        `placeholder:"GAME" help:"${games}, or a game's folder. Default: the first built-in game that it plays."`
	StartTime time.Duration `default:"30s" placeholder:"TIME" help:"How long to wait for it to start. Default: ${default}."`
	MoveTime  time.Duration `default:"5s" placeholder:"TIME" help:"How long to wait for an action. Default: ${default}."`
	Sanitize  bool          `help:"Build C++ with the address and undefined-behaviour sanitizers."`
	JSON      bool          `help:"Print the findings as JSON."`
}

func (agentCheckCommand) Help() string {
	return `It exits with status 1 if the agent fails a check. Warnings do not count.

Examples:
  palestra agent check ./my-agent
  palestra agent check "run:python3 bot.py" --game ${other_game}
  palestra agent check ./my-agent --game ./connect-four`
}

func (a *agentCheckCommand) Run(ctx context.Context, c *console.Console) error {
	if a.StartTime <= 0 || a.MoveTime <= 0 {
		return console.BadInput(errors.New("--start-time and --move-time must be above 0"))
	}
	config, err := local.SeatConfig(c)
	if err != nil {
		return err
	}
	config.Debugging.Sanitize = a.Sanitize
	host := seat.NewHost(config)
	defer host.Close()
	name, address := seat.SplitName(a.Spec)
	wanted := &matchv1.Seat{Name: name, Agent: local.Address(address)}
	candidates, err := a.games(ctx, c.Games, host, wanted)
	if err != nil {
		return console.BadInput(err)
	}
	report, err := agentcheck.Run(ctx, agentcheck.Config{
		Host: host, Seat: wanted, Games: candidates, StartTime: a.StartTime, MoveTime: a.MoveTime, Now: time.Now,
	})
	if err != nil {
		return err
	}
	if a.JSON {
		err = c.PrintJSON(report)
	} else {
		err = c.Print(report.String())
	}
	if err == nil && !report.OK {
		err = fmt.Errorf("%s is not ready to play", name)
	}
	return err
}

// games returns the names of the games in which the agent may be tried.
func (a *agentCheckCommand) games(
	ctx context.Context, catalog game.Catalog, host *seat.Host, wanted *matchv1.Seat,
) ([]string, error) {
	if a.Game == "" {
		return playableGames(catalog, host, wanted)
	}
	kind, err := external.Resolve(ctx, catalog, a.Game, "")
	if err != nil {
		return nil, err
	}
	host.AddGame(kind)
	return playableGames(game.Catalog{kind}, host, wanted)
}
