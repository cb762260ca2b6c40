// Package agentcheck plays short situations with an agent, and says in plain words what is
// wrong with it and how to fix that.
package agentcheck

import (
	"context"
	"slices"
	"time"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/author/checklist"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// Config is what a check needs.
type Config struct {
	Host *seat.Host
	Seat *matchv1.Seat // only its name and its agent are read
	// Games names those of the host's games that the agent may be for. The report is on the
	// first that it plays.
	Games []string
	// StartTime and MoveTime are how long to wait for ready and for an action.
	StartTime, MoveTime time.Duration
	Now                 func() time.Time
}

// definition returns that of the game, or nil if it has none or several games are to be tried.
func (c Config) definition() *gamev1.Definition {
	if len(c.Games) != 1 {
		return nil
	}
	kind, _ := c.Host.Games().Named(c.Games[0]) // the check itself reports an unknown game
	return game.DefinitionOf(kind)
}

// Run checks an agent. An error means that there is no report.
func Run(ctx context.Context, config Config) (*Report, error) {
	base := Report{Agent: config.Seat.GetName(), List: checklist.List{OK: true}}
	r := inspect(ctx, config, &base)
	if !base.OK || ctx.Err() != nil {
		return &base, ctx.Err()
	}
	var best *gameCheck
	for _, name := range config.Games {
		check := &gameCheck{Config: config, recipe: r, report: base}
		check.report.Game = name
		check.report.Findings = slices.Clone(base.Findings)
		if err := check.run(ctx); err != nil {
			return nil, err
		}
		if check.conclusive {
			return &check.report, nil
		}
		if best == nil || check.progress > best.progress {
			best = check
		}
	}
	// The game is only a guess, since the agent made no good move in any of them.
	if len(config.Games) > 1 {
		last := &best.report.Findings[len(best.report.Findings)-1]
		last.Fix += "\nThat was in " + best.report.Game +
			". If it plays another game, give its name or its folder with --game."
	}
	return &best.report, nil
}
