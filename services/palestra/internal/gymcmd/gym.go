// Package gymcmd has `palestra gym`, which the Python package palestra.gym starts.
package gymcmd

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"runtime"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/match/episode"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// Command is `palestra gym`.
type Command struct {
	Game   string             `arg:"" help:"The game's name or folder."`
	Set    []string           `sep:"none" placeholder:"KEY=VALUE" help:"One of the game's settings. Give it again for more."`
	Seats  int                `placeholder:"N" help:"How many seats the game has. Default: the least."`
	Reward map[string]float64 `placeholder:"METRIC=WEIGHT" help:"A weight in the reward, for a metric or for outcome. Give it again for more."`
	Envs   int                `default:"1" placeholder:"N" help:"How many episodes will be in play at once."`
}

// Help returns the details and examples for --help.
func (Command) Help() string {
	return `The Python package palestra.gym starts this command, and speaks to it on its standard input and output.

Example:
  palestra gym ${game}`
}

// Run serves episodes on the standard streams until its input ends.
func (g *Command) Run(ctx context.Context, c *console.Console) error {
	server, err := g.newServer(ctx, c)
	if err != nil {
		return episode.Refuse(c.Out, err)
	}
	defer server.Host.Close()

	// A thread with no work of its own would only be woken at every step.
	if server.Kind.Info().Mode == game.Team || g.Envs == 1 {
		runtime.GOMAXPROCS(1)
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx, os.Stdin, c.Out) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done(): // nothing can interrupt a read of the standard input
		server.Close()
		return nil
	}
}

func (g *Command) newServer(ctx context.Context, c *console.Console) (*episode.Server, error) {
	if g.Envs < 1 || g.Envs > episode.MaxSlots {
		return nil, fmt.Errorf("the number of environments must be from 1 to %d, not %d", episode.MaxSlots, g.Envs)
	}
	kind, err := external.Resolve(ctx, c.Games, g.Game, "")
	if err != nil {
		return nil, err
	}
	if kind, err = game.WithSeats(kind, cmp.Or(g.Seats, kind.Info().Seats)); err != nil {
		return nil, err
	}
	scenario, err := flags.Scenario(c, kind, g.Set)
	if err != nil {
		return nil, err
	}
	reward, err := episode.NewReward(kind.Info(), g.Reward)
	if err != nil {
		return nil, err
	}
	c.Games = c.Games.With(kind)
	config, err := local.SeatConfig(c)
	if err != nil {
		return nil, err
	}
	config.InProcess = true
	host := seat.NewHost(config)
	return &episode.Server{
		Kind:     kind,
		Scenario: scenario,
		Reward:   reward,
		Host:     host,
		Runner:   runner.New(host, time.Now, rand.Reader),
		Entrants: func(agents []string) ([]*matchv1.Seat, error) {
			// Many opponents share few cores, so no clock is enforced.
			return flags.Clock{NoClock: true}.SeatsIn(kind, agents...)
		},
		Paint: func(match game.Instance, shown *picture.Picture) string {
			return terminal.Draw(kind, match, shown, terminal.Style{})
		},
	}, nil
}
