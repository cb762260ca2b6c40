package replaycmd

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

type replayExportCommand struct {
	File string `arg:"" help:"A record from play --record."`
	HTML string `required:"" placeholder:"OUT" help:"The page to write."`
}

func (replayExportCommand) Help() string {
	return `The page is one file that needs no server and no network. It holds the map, and the agents' notes and logs.

Example:
  palestra replay export game.jsonl --html game.html`
}

func (e *replayExportCommand) Run(ctx context.Context, c *console.Console) error {
	replay, err := replayPage(ctx, c.Games, e.File)
	if err != nil {
		return err
	}
	if sameFile(e.File, e.HTML) {
		return console.BadInput(errors.New("--html names the record itself: give the page another name"))
	}
	if err := atomicfile.Probe(e.HTML); err != nil {
		return console.BadInput(err)
	}
	if err := atomicfile.WriteFile(e.HTML, 0o644, replay.Write); err != nil {
		return err
	}
	c.Say("Wrote %s.", e.HTML)
	return nil
}

// replayPage returns the viewer for a record's file.
func replayPage(ctx context.Context, games game.Catalog, path string) (page.Page, error) {
	record, err := recordfile.Load(path)
	if err != nil {
		return page.Page{}, console.BadInput(err)
	}
	replay, err := viewer.Page(ctx, games, record)
	if err != nil {
		return page.Page{}, console.BadInput(fmt.Errorf("%s: %w", path, err))
	}
	return replay, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
