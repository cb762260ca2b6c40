package main

import (
	"context"
	"net/http"

	"github.com/palestra-arena/palestra/services/internal/ui/watch"
)

type replayViewCommand struct {
	File string `arg:"" help:"A record from play --record."`
	browserFlags
}

func (replayViewCommand) Help() string {
	return `The page is served to this machine alone, until Ctrl-C. On it, ? lists the keys.

Example:
  palestra replay view game.jsonl`
}

func (v *replayViewCommand) Run(ctx context.Context, c *console) error {
	replay, err := replayPage(v.File)
	if err != nil {
		return err
	}
	site, err := v.open(c, watch.Still(replay))
	if err != nil {
		return err
	}
	defer site.Close()
	linger(ctx, c)
	return nil
}

// browserFlags are for commands that show a page on this machine.
type browserFlags struct {
	Port      uint16 `placeholder:"PORT" help:"The page's port. Default: any free one."`
	NoBrowser bool   `help:"Only print the page's address."`
}

// open serves a page, and opens it in the browser.
func (f browserFlags) open(c *console, handler http.Handler) (*watch.Site, error) {
	site, err := watch.Open(handler, f.Port)
	if err != nil {
		return nil, err
	}
	c.say("The page is at %s", site.URL)
	if !f.NoBrowser {
		if err := watch.Browse(site.URL); err != nil {
			c.say("Open it yourself, as no browser could be started: %v.", err)
		}
	}
	return site, nil
}

// linger keeps a page up until Ctrl-C, which is then the command's proper end.
func linger(ctx context.Context, c *console) {
	c.say("Press Ctrl-C when you have seen enough.")
	<-ctx.Done()
}
