package playcmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
)

type positionFlags struct {
	From string `placeholder:"RECORD" help:"Go on from a position in a record, with its settings and its random numbers."`
	At   *int   `placeholder:"STEP" help:"How many of the record's steps to keep. Default: all, for a match that an agent broke off."`
}

// position returns where the matches begin, or nil for the start. A team gets the record's seats.
func (g *gameCommand) position(ctx context.Context) (*game.Position, error) {
	from, at := g.Position.From, g.Position.At
	switch {
	case from == "" && at != nil:
		return nil, errors.New("--at needs a record: add --from RECORD")
	case from == "":
		return nil, nil
	case len(g.Set)+len(g.Maps)+len(g.assignments()) > 0:
		return nil, errors.New("--from takes the game's settings from the record: leave yours out")
	}
	record, err := recordfile.Load(from)
	if err != nil {
		return nil, err
	}
	if resized, err := game.WithSeats(g.kind, len(record.Header.GetSpec().GetSeats())); err == nil && g.isTeam() {
		g.kind = resized
	}
	steps := record.Len()
	if at != nil {
		steps = *at
	}
	position, err := game.PositionAt(ctx, g.kind, record, steps)
	if errors.Is(err, game.ErrOver) {
		return nil, fmt.Errorf("%s: %w: choose an earlier step with --at", from, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from, err)
	}
	return position, nil
}
