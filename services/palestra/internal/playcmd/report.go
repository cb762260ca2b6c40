package playcmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/match/series"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

func (g *gameCommand) saveRecord(n int, record *referee.Record) error {
	if g.Record == "" {
		return nil
	}
	return recordfile.Save(recordfile.Numbered(g.Record, n+1, g.Games), external.Exported(record, g.kind))
}

// playOne plays a single match, and prints a picture of its end with the result.
func (g *gameCommand) playOne(ctx context.Context, c *console.Console, s series.Series) error {
	steps := g.kind.Describe(s.Spec(0)).MaxTurns
	bar := c.Progress(steps, "steps")
	defer bar.Finish() //nolint:errcheck // a bar that cannot be drawn does no harm
	s.Progress = func(_ int, soFar referee.Record) {
		if soFar.Len()%max(1, steps/200) == 0 {
			_ = bar.Set(soFar.Len())
		}
	}
	var drawing, report string
	s.Keep = func(n int, record *referee.Record) (err error) {
		switch err = g.saveRecord(n, record); {
		case err != nil || g.JSON:
		case g.Report:
			report = terminal.Report(record)
		default:
			drawing, err = terminal.Picture(ctx, g.kind, record, c.Style())
		}
		return err
	}
	s.Report = func(_ int, outcome series.Outcome) error {
		line := terminal.NewLine(g.kind, outcome.Header, outcome.Result)
		_ = bar.Finish()
		switch {
		case g.JSON:
			return c.PrintJSON(line)
		case g.Report && report == "":
			return fmt.Errorf("the game gave no report of this match:\n%s", strings.TrimSpace(line.String()))
		case g.Report:
			return c.Print(report)
		}
		return c.Print(drawing + "\n" + line.String())
	}
	return s.Run(ctx)
}

// playMany plays a series, and prints a summary even if it is interrupted.
func (g *gameCommand) playMany(ctx context.Context, c *console.Console, s series.Series) error {
	bar := c.Progress(g.Games, "matches")
	var summary terminal.Summary
	s.Report = func(n int, outcome series.Outcome) error {
		line := terminal.NewLine(g.kind, outcome.Header, outcome.Result)
		defer bar.Add(1) //nolint:errcheck // a bar that cannot be drawn does no harm
		if g.JSON {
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
