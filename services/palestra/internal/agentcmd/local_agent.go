package agentcmd

import (
	"context"
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/seat/relay"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// localAgent is an agent on this machine that plays for a referee elsewhere.
type localAgent struct {
	info *agentv1.AgentInfo
	open relay.Opener
	stop func()
}

// newLocalAgent builds the agent at once, so that no referee waits for that.
func newLocalAgent(ctx context.Context, c *console.Console, spec string) (*localAgent, error) {
	config, err := local.SeatConfig(c)
	if err != nil {
		return nil, err
	}
	config.InProcess, config.Echo = true, c.Echo
	host := seat.NewHost(config)
	name, address := seat.SplitName(spec)
	wanted := &matchv1.Seat{Name: name, Agent: local.Address(address)}
	playable, err := playableGames(c.Games, host, wanted)
	if err != nil {
		return nil, console.BadInput(err)
	}
	if err := host.Build(ctx, wanted, nil); err != nil {
		host.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &localAgent{
		info: &agentv1.AgentInfo{Name: name, Games: playable},
		open: func(ctx context.Context, _ *agentv1.Start) (referee.Seat, error) { return host.Open(ctx, wanted, 1) },
		stop: host.Close,
	}, nil
}

// playableGames returns the games that an agent may play, as far as its spec shows. If
// there is none, it says what is wrong.
func playableGames(catalog game.Catalog, host *seat.Host, wanted *matchv1.Seat) (names []string, problem error) {
	for _, kind := range catalog {
		info := kind.Info()
		err := host.Check(&matchv1.Seat{Agent: wanted.GetAgent(), Clock: info.Clock()}, info.Name)
		if err == nil {
			names = append(names, info.Name)
		} else if problem == nil {
			problem = err
		}
	}
	if len(names) > 0 {
		return names, nil
	}
	return nil, problem
}
