// Package playcmd has the `palestra play` command.
package playcmd

import (
	"context"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type Command struct {
	Knights playKnightsCommand `cmd:"" help:"Play the knight game between two agents."`
	Belkan  playBelkanCommand  `cmd:"" help:"Let one agent loose in a world of Belkan."`
}

const agentsHelp = `An agent is one of these, with NAME= before it if you like:
  mcts, mcts:iterations=5000    built in: see "palestra agent list"
  grpc://HOST:PORT[/AGENT]      a running agent service; also grpcs:// and unix:PATH
  ./folder, agent.py, ana.zip   source files, which are built and run
  run:COMMAND                   a program that speaks JSON lines on stdin and stdout
  controller:COMMAND            a controller of the knight course
  serve:COMMAND                 a program that serves gRPC at $PALESTRA_LISTEN
  stdio                         whoever started palestra, in JSON lines
  human                         you, in a browser

`

func (Command) Help() string {
	return agentsHelp + `Examples:
  palestra play knights mcts greedy --move-time 100ms
  palestra play belkan astar`
}

type playKnightsCommand struct {
	A string `arg:"" help:"Player 1."`
	B string `arg:"" help:"Player 2, who moves first."`
	seriesFlags

	SPRT sprtFlags `embed:"" group:"Is A stronger than B?"`
}

func (playKnightsCommand) Help() string {
	return agentsHelp + `One game starts from the start position. More are played in pairs, from one random opening with the sides swapped.

Examples:
  palestra play knights mcts greedy --move-time 100ms --record game.jsonl
  palestra play knights new=mcts:c=1 old=mcts --games 20 --move-time 10ms,20ms
  palestra play knights new=./new old=./old --sprt --move-time 20ms`
}

// Validate is called by the parser.
func (p *playKnightsCommand) Validate() (err error) {
	if p.test, err = p.SPRT.test(); err != nil {
		return err
	}
	if p.test != nil && p.Games == 1 {
		p.Games = sprtGames
	}
	return p.seriesFlags.Validate()
}

func (p *playKnightsCommand) Run(ctx context.Context, c *console.Console) error {
	seats, err := p.Clock.Seats(games.Knights, p.A, p.B)
	if err != nil {
		return console.BadInput(err)
	}
	return p.play(ctx, c, knights.PlyLimit, func(n int) *matchv1.Spec {
		if p.Games == 1 {
			return games.KnightsSpec(p.Seed, seats[0], seats[1])
		}
		return games.PairedSpec(p.Seed, n, seats[0], seats[1])
	})
}

type playBelkanCommand struct {
	A     string `arg:"" help:"The agent."`
	Map   string `default:"${default_map}" placeholder:"NAME|FILE" help:"A built-in map or a map file. Default: ${default}."`
	Rules string `default:"missions" enum:"missions,mapping" help:"missions or mapping."`
	Steps uint32 `default:"20000" help:"The length of a match."`
	seriesFlags
}

func (playBelkanCommand) Help() string {
	return agentsHelp + `Examples:
  palestra play belkan astar --record walk.jsonl
  palestra play belkan reactive --rules mapping --map mine.map --games 10`
}

func (p *playBelkanCommand) Run(ctx context.Context, c *console.Console) error {
	seats, err := p.Clock.Seats(games.Belkan, p.A)
	if err != nil {
		return console.BadInput(err)
	}
	terrain, err := maps.Load(p.Map)
	if err != nil {
		return console.BadInput(err)
	}
	for _, warning := range terrain.Warnings {
		c.Say("warning: %s", warning)
	}
	return p.play(ctx, c, int(p.Steps), func(n int) *matchv1.Spec {
		spec := games.BelkanSpec(p.Seed+uint32(n), belkan.Ruleset(p.Rules), terrain.Name, terrain.Rows, seats[0])
		spec.GetBelkan().Steps = p.Steps
		return spec
	})
}
