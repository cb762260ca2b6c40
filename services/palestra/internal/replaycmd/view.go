package replaycmd

import (
	"context"

	"github.com/palestra-arena/palestra/services/internal/ui/watch"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

type replayViewCommand struct {
	File string `arg:"" help:"A record from play --record."`
	flags.Browser
}

func (replayViewCommand) Help() string {
	return `The page is served to this machine alone, until Ctrl-C. On it, ? lists the keys.

Example:
  palestra replay view game.jsonl`
}

func (v *replayViewCommand) Run(ctx context.Context, c *console.Console) error {
	replay, err := replayPage(ctx, c.Games, v.File)
	if err != nil {
		return err
	}
	site, err := v.Serve(c, watch.SinglePage(replay))
	if err != nil {
		return err
	}
	defer site.Close()
	console.WaitForInterrupt(ctx, c)
	return nil
}
