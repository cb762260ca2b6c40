package playcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/match/series"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// gameCommand is `palestra play` for one game.
type gameCommand struct {
	// Agents holds an *agentArgument for each entrant. Separate arguments, unlike a list,
	// may have flags between them.
	Agents kong.Plugins `embed:""`
	Set    []string     `sep:"none" placeholder:"KEY=VALUE" help:"One of the game's settings: ${settings}. Give it again for more."`
	shortForms

	Seats     int    `placeholder:"N" help:"How many seats the team has. Default: the least."`
	Seed      uint32 `default:"1" help:"The first match's seed; each further match takes the next."`
	Games     int    `default:"1" help:"How many matches to play."`
	Record    string `placeholder:"FILE" help:"Save the record, compressed if FILE ends in .gz. Several are numbered."`
	JSON      bool   `help:"Print one line of JSON a match."`
	Report    bool   `help:"Print the game's own report of the match, and nothing else."`
	Parallel  int    `placeholder:"N" help:"Matches at once. Default: as many as there are cores for."`
	InProcess bool   `help:"Run built-in agents inside the referee, not as services."`
	Trace     bool   `help:"Show every message to (<) and from (>) each agent."`
	Quiet     bool   `help:"Do not show what the agents of a single match print."`
	Sanitize  bool   `help:"Build C++ with the address and undefined-behaviour sanitizers."`
	Sandbox   bool   `help:"Build and run the files of agents and games in the sandbox, as a grader would."`
	flags.Confinement

	Position positionFlags     `embed:"" group:"From a position"`
	Clock    flags.Clock       `embed:"" group:"Clocks (one time for all agents, or one for each as A,B)"`
	Page     watchFlags        `embed:"" group:"In a browser"`
	Remote   flags.Remote      `embed:"" group:"On a server"`
	Access   flags.AgentAccess `embed:"" group:"For agent services"`
	SPRT     sprtFlags         `embed:"" group:"Is A stronger than B?"`

	word    string // for the game, as the user typed it
	implied bool   // as in NamedGame
	kind    game.Kind
	// With --sprt, one of these ends the series early.
	test       *rating.SPRT
	pairedTest *rating.PairedSPRT
}

type agentArgument struct {
	Spec string `arg:"" help:"The agent."`
}

// optionalAgentArgument is for a seat that a game may have or not.
type optionalAgentArgument struct {
	Spec string `arg:"" optional:"" help:"The agent."`
}

func newGameCommand(named NamedGame) *gameCommand {
	command := &gameCommand{word: named.Word, implied: named.Implied, kind: named.Kind}
	info := named.Kind.Info()
	for range info.Entrants() {
		command.Agents = append(command.Agents, new(agentArgument))
	}
	if _, most := info.SeatRange(); info.Mode == game.Versus {
		for range most - info.Seats {
			command.Agents = append(command.Agents, new(optionalAgentArgument))
		}
	} else {
		command.Agents = append(command.Agents, new(optionalAgentArgument)) // to compare with
	}
	return command
}

// agents returns the agents that the user gave.
func (g *gameCommand) agents() []string {
	var agents []string
	for _, argument := range g.Agents {
		if required, ok := argument.(*agentArgument); ok {
			agents = append(agents, required.Spec)
		} else if spec := argument.(*optionalAgentArgument).Spec; spec != "" {
			agents = append(agents, spec)
		}
	}
	return agents
}

// chooseSeats gives the game a seat for each rival, or as many as a team is asked to have.
func (g *gameCommand) chooseSeats() error {
	info := g.kind.Info()
	seats := cmp.Or(g.Seats, info.Seats)
	if info.Mode == game.Versus {
		seats = len(g.agents())
	}
	if g.Seats != 0 && g.Seats != seats {
		return fmt.Errorf("--seats is %d, but there are %d agents: give one for each seat", g.Seats, seats)
	}
	resized, err := game.WithSeats(g.kind, seats)
	if err == nil {
		g.kind = resized
	}
	return err
}

// Validate is called by the parser.
func (g *gameCommand) Validate() error {
	if err := g.chooseSeats(); err != nil {
		return err
	}
	if err := cmp.Or(g.chooseTest(), g.checkMetric()); err != nil {
		return err
	}
	if g.SPRT.SPRT && g.Games == 1 {
		g.Games = sprtGames
	}
	switch {
	case g.Games < 1 || g.Games > series.MaxMatches:
		return fmt.Errorf("--games must be from 1 to %d", series.MaxMatches)
	case int64(g.Seed)+int64(g.Games)-1 > game.MaxSeed:
		return fmt.Errorf("seeds go up to %d: lower --seed", game.MaxSeed)
	case g.Parallel < 0 || g.Parallel > batch.MaxParallel:
		return fmt.Errorf("--parallel must be from 1 to %d", batch.MaxParallel)
	case g.Report && (g.JSON || g.Games > 1 || g.compares()):
		return errors.New("--report is for a single match, and does not go with --json or --games")
	case g.Sanitize && g.Sandbox:
		return errors.New("--sanitize reserves more memory than the sandbox allows: leave out --sandbox")
	case len(g.Maps) > g.Games:
		return fmt.Errorf("there are more maps than matches: add --games %d", len(g.Maps))
	}
	if g.compares() {
		g.Games *= 2 // from here on it counts the matches of both agents
	}
	if g.Record == "" {
		return nil
	}
	return atomicfile.Probe(recordfile.Numbered(g.Record, 1, g.Games))
}

func (g *gameCommand) Run(ctx context.Context, c *console.Console) error {
	position, err := g.position(ctx)
	if err != nil {
		return console.BadInput(err)
	}
	c.Games = c.Games.With(g.kind)
	spec, err := g.specs(c, position)
	if err != nil {
		return console.BadInput(err)
	}
	first := spec(0)
	// Between them, these matches have every agent.
	samples := []*matchv1.Spec{first}
	if g.compares() {
		samples = append(samples, spec(1))
	}
	config, err := g.seatConfig(c, samples)
	if err != nil {
		return err
	}
	live, err := g.livePage(&config, first)
	if err != nil {
		return err
	}
	matches, stop, err := g.newBatch(ctx, c, config, samples)
	if err != nil {
		return err
	}
	defer stop()

	s := series.Series{Batch: matches, Count: g.Games, Spec: spec, Keep: g.saveRecord}
	switch {
	case live != nil:
		return g.playLive(ctx, c, s, live)
	case g.Games == 1:
		return g.playOne(ctx, c, s)
	case g.compares():
		return g.playCompared(ctx, c, s)
	case g.test != nil:
		return g.playUntilVerdict(ctx, c, s)
	}
	return g.playMany(ctx, c, s)
}

// specs returns a function that makes the spec of match n, from 0.
func (g *gameCommand) specs(c *console.Console, position *game.Position) (func(n int) *matchv1.Spec, error) {
	agents := g.agents()
	entrants, err := g.Clock.Seats(g.kind.Info(), agents...)
	if err != nil {
		return nil, err
	}
	for i, entrant := range entrants {
		// The name of one of the game's own agents wins over a file of that name.
		if _, address := seat.SplitName(agents[i]); external.OwnAgent(game.DefinitionOf(g.kind), address) != nil {
			entrant.Agent = address
		}
	}
	if err := g.Access.Grant(entrants); err != nil {
		return nil, err
	}
	scenarios, err := g.scenarios(c)
	if err != nil {
		return nil, err
	}
	spec := func(n int, entrants ...*matchv1.Seat) *matchv1.Spec {
		matches := game.Series{
			Kind:       g.kind,
			Scenario:   scenarios[n%len(scenarios)],
			Seed:       g.Seed,
			UsualStart: g.Games == 1,
			Position:   position,
		}
		return matches.Spec(n, entrants...)
	}
	if g.compares() {
		return func(n int) *matchv1.Spec { return spec(n/2, entrants[n%2]) }, nil
	}
	return func(n int) *matchv1.Spec { return spec(n, entrants...) }, nil
}

// seatConfig returns how to run the agents of a series that begins with some specs.
func (g *gameCommand) seatConfig(c *console.Console, samples []*matchv1.Spec) (seat.Config, error) {
	config, err := local.SeatConfig(c)
	if err != nil {
		return config, err
	}
	config.InProcess = g.InProcess
	config.Debugging.Sanitize = g.Sanitize
	if g.Sandbox {
		config.Sandbox = sandbox.New(g.SandboxConfig())
		config.ConfinePaths = true
		if _, err := config.Sandbox.Level(); err != nil {
			return config, err
		}
	}
	if !g.Sandbox && isFromRecord(g.kind) && g.Remote.Server == "" {
		config.Sandbox = sandbox.New(g.SandboxConfig())
		if _, err := config.Sandbox.Level(); err != nil {
			return config, console.BadInput(
				errors.New("the game in a record runs only in a sandbox, and none works here: " +
					"give your own copy of its folder after play"),
			)
		}
	}
	return config, console.BadInput(g.connectConsole(c, &config, seatsOf(samples)))
}

func seatsOf(specs []*matchv1.Spec) (seats []*matchv1.Seat) {
	for _, spec := range specs {
		seats = append(seats, spec.GetSeats()...)
	}
	return seats
}

// connectConsole shows the agents' output and messages on the console, as the flags ask.
// It gives the standard input and output to the stdio agent, if there is one.
func (g *gameCommand) connectConsole(c *console.Console, config *seat.Config, seats []*matchv1.Seat) error {
	if g.Games == 1 && !g.Quiet {
		config.Echo = c.Echo
	}
	if g.Trace {
		config.Trace = c.Echo
		g.Parallel = 1
	}
	if slices.ContainsFunc(seats, seat.IsStdio) {
		config.Parent = seat.NewParent(os.Stdin, c.Out, c.Err)
		c.Out = c.Err // the results must not mix with the agent's messages
		g.Parallel = 1
	}
	return seat.CheckTogether(seats)
}
