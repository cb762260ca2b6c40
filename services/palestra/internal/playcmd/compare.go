package playcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/match/series"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// This file compares two agents in a game without rivals. Each plays every set-up by itself:
// A in the even matches of the series, and B in the odd ones.

func (g *gameCommand) isTeam() bool { return g.kind.Info().Mode == game.Team }

func (g *gameCommand) compares() bool { return g.isTeam() && len(g.agents()) == 2 }

// checkMetric returns an error unless --metric is absent, or names what a comparison can go by.
func (g *gameCommand) checkMetric() error {
	var names []string
	for _, metric := range g.kind.Info().Metrics {
		names = append(names, metric.Name)
	}
	switch metric := g.SPRT.Metric; {
	case metric == "":
		return nil
	case !g.compares():
		return errors.New("--metric is for comparing two agents in a game without rivals")
	case !slices.Contains(names, metric):
		return fmt.Errorf("there is no metric %.40q: use %s", metric, english.WordSeries(names, "or"))
	}
	return nil
}

// comparedLine is the JSON of one match. B's has the state of the comparison after the pair.
type comparedLine struct {
	terminal.Line
	Difference map[string]terminal.Difference `json:"difference,omitempty"`
	SPRT       *terminal.Finding              `json:"sprt,omitempty"`
}

// playCompared plays the pairs, until the test has a verdict if there is one.
func (g *gameCommand) playCompared(ctx context.Context, c *console.Console, s series.Series) error {
	total := g.Games
	if g.pairedTest != nil {
		total = -1
	}
	bar := c.Progress(total, "matches")
	comparison := terminal.Comparison{Metric: g.SPRT.Metric}
	s.Report = func(n int, outcome series.Outcome) error {
		defer bar.Add(1) //nolint:errcheck // a bar that cannot be drawn does no harm
		line := comparedLine{Line: terminal.NewLine(g.kind, outcome.Header, outcome.Result)}
		comparison.Add(n, line.Line)
		if n%2 == 1 {
			line.Difference = comparison.Differences()
		}
		if n%2 == 1 && g.pairedTest != nil {
			line.SPRT = new(comparison.Test(*g.pairedTest))
			bar.Describe(line.SPRT.Progress())
		}
		if g.JSON {
			_ = bar.Clear()
			if err := c.PrintJSON(line); err != nil {
				return err
			}
		}
		if line.SPRT != nil && line.SPRT.Verdict != rating.Undecided {
			return series.ErrEnough
		}
		return nil
	}
	err := s.Run(ctx)
	_ = bar.Finish()
	summary := comparison.String()
	if g.JSON || summary == "" {
		return err
	}
	if g.pairedTest != nil {
		summary += comparison.Test(*g.pairedTest).String()
	}
	return errors.Join(err, c.Print(summary))
}
