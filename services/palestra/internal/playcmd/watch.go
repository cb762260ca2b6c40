package playcmd

import (
	"context"
	"errors"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/match/series"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/internal/ui/watch"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

type watchFlags struct {
	Watch bool `help:"Watch the match in a browser. An agent called human implies it."`
	flags.Browser
}

// livePage returns the page on which a match is watched or played, or nil if none is
// wanted. It sets config so that a human seat plays on that page.
func (g *gameCommand) livePage(config *seat.Config, spec *matchv1.Spec) (*watch.Live, error) {
	if !g.Page.Watch && !watch.HasHuman(spec) {
		return nil, nil
	}
	if g.Games != 1 {
		return nil, console.BadInput(errors.New("--watch and human are for a single match: " +
			"leave out --games, or --record the series and use `palestra replay view`"))
	}
	live, err := watch.NewLive(g.kind, spec)
	if err == nil {
		config.Human = live.HumanSeat
	}
	return live, err
}

// playLive is playOne with a page, which stays up afterwards as the replay.
func (g *gameCommand) playLive(ctx context.Context, c *console.Console, s series.Series, live *watch.Live) error {
	site, err := g.Page.Serve(c, live)
	if err != nil {
		return err
	}
	defer site.Close()
	s.Player = live.Showing(s.Player)
	if err := g.playOne(ctx, c, s); err != nil {
		return err
	}
	console.WaitForInterrupt(ctx, c)
	return nil
}
