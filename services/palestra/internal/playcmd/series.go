package playcmd

import (
	"context"
	"errors"
	"fmt"
	"os"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/match/series"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
	"github.com/palestra-arena/palestra/services/internal/ui/picture"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
	"github.com/palestra-arena/palestra/services/palestra/internal/local"
)

// seriesFlags are what `play` takes for any game.
type seriesFlags struct {
	Seed      uint32 `default:"1" help:"The first match's seed; each further match takes the next."`
	Games     int    `default:"1" help:"How many matches to play."`
	Record    string `placeholder:"FILE" help:"Save the record, compressed if FILE ends in .gz. Several are numbered."`
	JSON      bool   `help:"Print one line of JSON a match."`
	Parallel  int    `placeholder:"N" help:"Matches at once. Default: as many as there are cores for."`
	InProcess bool   `help:"Run built-in agents inside the referee, not as services."`
	Trace     bool   `help:"Show every message to (<) and from (>) each agent."`
	Quiet     bool   `help:"Do not show what the agents of a single match print."`
	Sandbox   bool   `help:"Build and run agents' files in the sandbox, as a grader would."`
	flags.Confinement

	Clock flags.Clock       `embed:"" group:"Clocks (one time for all agents, or A,B)"`
	Page  watchFlags        `embed:"" group:"In a browser"`
	Away  flags.Remote      `embed:"" group:"On a server"`
	Door  flags.AgentAccess `embed:"" group:"For agent services"`

	test *rating.SPRT // ends the series early, if there is one
}

// Validate is called by the parser.
func (f *seriesFlags) Validate() error {
	switch {
	case f.Games < 1 || f.Games > series.MaxMatches:
		return fmt.Errorf("--games must be from 1 to %d", series.MaxMatches)
	case int64(f.Seed)+int64(f.Games)-1 > games.MaxSeed:
		return fmt.Errorf("seeds go up to %d: lower --seed", games.MaxSeed)
	case f.Parallel < 0 || f.Parallel > batch.MaxParallel:
		return fmt.Errorf("--parallel must be from 1 to %d", batch.MaxParallel)
	case f.Record != "":
		return atomicfile.Probe(recordfile.Numbered(f.Record, 1, f.Games))
	}
	return nil
}

// play plays the series whose matches spec makes, each of at most steps steps.
func (f *seriesFlags) play(ctx context.Context, c *console.Console, steps int, spec func(n int) *matchv1.Spec) error {
	spec, err := f.Door.Grant(spec)
	if err != nil {
		return console.BadInput(err)
	}
	config, err := local.SeatConfig(c)
	if err != nil {
		return err
	}
	config.InProcess = f.InProcess
	if f.Sandbox {
		config.Sandbox = sandbox.New(sandbox.Config{Level: f.Level(), Toolchains: f.Toolchain})
		config.ConfinePaths = true
		if _, err := config.Sandbox.Level(); err != nil {
			return err
		}
	}
	if err := f.attend(c, &config, spec(0).GetSeats()); err != nil {
		return console.BadInput(err)
	}
	live, err := f.livePage(&config, spec(0))
	if err != nil {
		return err
	}
	where, stop, err := f.venue(ctx, c, config, spec(0))
	if err != nil {
		return err
	}
	defer stop()

	kind, err := c.Games.Of(spec(0))
	if err != nil {
		return err
	}
	s := series.Series{Batch: where, Kind: kind, Count: f.Games, Spec: spec, Keep: f.keep}
	if live != nil {
		return f.playLive(ctx, c, s, steps, live)
	}
	if f.Games == 1 {
		return f.playOne(ctx, c, s, steps)
	}
	if f.test != nil {
		return f.playUntilKnown(ctx, c, s)
	}
	return f.playMany(ctx, c, s)
}

// attend connects the agents to the console: their output, their messages, and the
// one that may be at the other end of it.
func (f *seriesFlags) attend(c *console.Console, config *seat.Config, seats []*matchv1.Seat) error {
	if f.Games == 1 && !f.Quiet {
		config.Echo = c.Echo
	}
	if f.Trace {
		config.Trace, f.Parallel = c.Echo, 1
	}
	for _, s := range seats {
		if s.GetAgent() != string(seat.Stdio) {
			continue
		}
		if config.Parent != nil {
			return errors.New("only one agent can be stdio")
		}
		config.Parent = seat.NewParent(os.Stdin, c.Out, c.Err)
		c.Out, f.Parallel = c.Err, 1
	}
	return nil
}

func (f *seriesFlags) keep(n int, record *referee.Record) error {
	if f.Record == "" {
		return nil
	}
	return recordfile.Save(recordfile.Numbered(f.Record, n+1, f.Games), record)
}

// playOne shows the steps go by, and ends with a picture.
func (f *seriesFlags) playOne(ctx context.Context, c *console.Console, s series.Series, steps int) error {
	bar := c.Progress(steps, "steps")
	defer bar.Finish() //nolint:errcheck // a bar is only for show
	s.Progress = func(_ int, soFar referee.Record) {
		if soFar.Len()%max(1, steps/200) == 0 {
			_ = bar.Set(soFar.Len())
		}
	}
	var drawing string
	s.Keep = func(n int, record *referee.Record) (err error) {
		if err = f.keep(n, record); err == nil && !f.JSON {
			drawing, err = picture.End(record, c.Style())
		}
		return err
	}
	s.Report = func(_ int, line terminal.Line) error {
		_ = bar.Finish()
		if f.JSON {
			return c.PrintJSON(line)
		}
		return c.Print(drawing + "\n" + line.String())
	}
	return s.Run(ctx)
}

// playMany shows the matches go by, and ends with a summary, even if interrupted.
func (f *seriesFlags) playMany(ctx context.Context, c *console.Console, s series.Series) error {
	bar := c.Progress(f.Games, "matches")
	var summary terminal.Summary
	s.Report = func(n int, line terminal.Line) error {
		defer bar.Add(1) //nolint:errcheck // a bar is only for show
		if f.JSON {
			_ = bar.Clear()
			return c.PrintJSON(line)
		}
		summary.Add(n, line)
		return nil
	}
	err := s.Run(ctx)
	_ = bar.Finish()
	return errors.Join(err, c.Print(summary.String()))
}
