package playcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/match/series"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// sprtGames is where a test gives up, unless --games says otherwise.
const sprtGames = 20_000

type sprtFlags struct {
	SPRT  bool      `name:"sprt" help:"Play until a sequential test has the answer, or --games are played (20,000 by default)."`
	Elo   []float64 `name:"sprt-elo" default:"0,30" placeholder:"ELO" help:"The two leads to choose between, as H0,H1. Default: ${default}."`
	Error []float64 `name:"sprt-error" default:"0.05" placeholder:"CHANCE" help:"The chances of a wrong yes and a wrong no. Default: ${default}."`
	Model string    `name:"sprt-model" default:"logistic" enum:"logistic,normalized" help:"The scale of --sprt-elo: logistic or normalized."`

	Effect []float64 `name:"sprt-effect" default:"0,0.25" placeholder:"LEAD" help:"The two leads to choose between, in standard deviations of a pair's difference. Default: ${default}."`
	Metric string    `placeholder:"NAME" help:"What the verdict goes by. Default: the points of a tournament."`
}

func hasTwoRivals(info game.Info) bool { return info.Entrants() == 2 }

// chooseTest sets the test that was asked for, if any.
func (g *gameCommand) chooseTest() (err error) {
	f, info := g.SPRT, g.kind.Info()
	switch {
	case !f.SPRT:
		return nil
	case len(f.Error) < 1 || len(f.Error) > 2:
		return errors.New("--sprt-error takes one or two numbers, as in 0.05,0.1")
	case g.compares():
		g.pairedTest, err = f.pairedTest()
	case g.isTeam():
		return errors.New("--sprt compares two agents: give a second agent, which plays the same matches")
	case hasTwoRivals(info):
		g.test, err = f.duelTest()
	default:
		return fmt.Errorf(
			"--sprt compares two rivals, and a match of %s has %d agents: use --games",
			info.Name,
			info.Seats,
		)
	}
	return err
}

func (f sprtFlags) duelTest() (*rating.SPRT, error) {
	if len(f.Elo) != 2 {
		return nil, errors.New("--sprt-elo takes two numbers, as in 0,30")
	}
	test := &rating.SPRT{
		Model: rating.Model(f.Model),
		Elo0:  f.Elo[0],
		Elo1:  f.Elo[1],
		Alpha: f.Error[0],
		Beta:  f.Error[len(f.Error)-1],
	}
	if err := test.Check(); err != nil {
		return nil, fmt.Errorf("--sprt: %w", err)
	}
	return test, nil
}

func (f sprtFlags) pairedTest() (*rating.PairedSPRT, error) {
	switch {
	case !slices.Equal(f.Elo, []float64{0, 30}): // the flag's default
		return nil, errors.New("a game without rivals has no Elo: use --sprt-effect")
	case len(f.Effect) != 2:
		return nil, errors.New("--sprt-effect takes two numbers, as in 0,0.25")
	}
	test := &rating.PairedSPRT{
		Effect0: f.Effect[0],
		Effect1: f.Effect[1],
		Alpha:   f.Error[0],
		Beta:    f.Error[len(f.Error)-1],
	}
	if err := test.Check(); err != nil {
		return nil, fmt.Errorf("--sprt: %w", err)
	}
	return test, nil
}

// sprtLine is the JSON of one match, with the state of the test after it.
type sprtLine struct {
	terminal.Line
	SPRT terminal.Finding `json:"sprt"`
}

// playUntilVerdict is playMany for a series that ends when its test has a verdict.
func (g *gameCommand) playUntilVerdict(ctx context.Context, c *console.Console, s series.Series) error {
	bar := c.Progress(-1, "games")
	var summary terminal.Summary
	var pairs terminal.Pairs
	s.Report = func(n int, outcome series.Outcome) error {
		line := terminal.NewLine(g.kind, outcome.Header, outcome.Result)
		defer bar.Add(1) //nolint:errcheck // a bar that cannot be drawn does no harm
		summary.Add(n, line)
		pairs.Add(n, line)
		finding := pairs.Test(*g.test)
		bar.Describe(finding.Progress())
		if g.JSON {
			_ = bar.Clear()
			if err := c.PrintJSON(sprtLine{Line: line, SPRT: finding}); err != nil {
				return err
			}
		}
		if finding.Verdict != rating.Undecided {
			return series.ErrEnough
		}
		return nil
	}
	err := s.Run(ctx)
	_ = bar.Finish()
	if g.JSON || summary.String() == "" {
		return err
	}
	return errors.Join(err, c.Print(summary.String()+pairs.Test(*g.test).String()))
}
