package schedule

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const maxNameBytes = 100

// checkSeat returns an error if no worker could ever play a seat.
func (s *Schedule) checkSeat(ctx context.Context, spec *matchv1.Seat, kind game.Kind) error {
	name := spec.GetName()
	definition := game.DefinitionOf(kind)
	address, err := seat.Parse(resolve(definition, spec.GetAgent()))
	switch {
	case err != nil:
	case name == "" || name != plain.Line(name, maxNameBytes):
		name, err = "a seat", fmt.Errorf("its name must be one line of 1 to %d bytes", maxNameBytes)
	case address.Kind == seat.Path:
		err = errors.New("a server cannot read a path: upload the files, and name them as files:SHA256")
	case address.Kind == seat.Files:
		if err = s.Store.HasUpload(ctx, address.Target); errors.Is(err, store.ErrNotFound) {
			err = errors.New("those files have not been uploaded, or have been erased")
		} else if err != nil {
			return err
		}
	case address.Kind != seat.Join:
		err = s.CheckSeat(spec, kind)
	}
	if err == nil {
		err = errors.Join(referee.CheckClock(spec.GetClock()), sandbox.CheckLimits(spec.GetLimits()))
	}
	if err != nil {
		return invalid(fmt.Errorf("%s: %w", name, err))
	}
	return s.checkEnvironment(ctx, spec.GetLimits().GetEnvironment())
}

// checkEnvironment returns an error if the files that an environment supplies are not here.
func (s *Schedule) checkEnvironment(ctx context.Context, e *matchv1.Environment) error {
	if e.GetFiles() == "" {
		return nil
	}
	err := s.Store.HasUpload(ctx, e.GetFiles())
	if errors.Is(err, store.ErrNotFound) {
		return invalid(errors.New("the files of the environment have not been uploaded"))
	}
	return err
}

// checkGame returns an error if a game's files are not here.
func (s *Schedule) checkGame(ctx context.Context, kind game.Kind) error {
	sum, hasFiles := sumOf(game.DefinitionOf(kind).GetProgram())
	if !hasFiles {
		return nil
	}
	err := s.Store.HasUpload(ctx, sum)
	if errors.Is(err, store.ErrNotFound) {
		return invalid(fmt.Errorf("the files of the game %s have not been uploaded", kind.Info().Name))
	}
	return err
}

// entrantFor returns what matches must wait for to seat an agent, or nil for nothing.
// A limit of 0 is none.
func (s *Schedule) entrantFor(
	name, agent string,
	place store.Place,
	limit int,
	patience time.Duration,
) *dispatch.Entrant {
	switch address, _ := seat.Parse(agent); {
	case address.Kind == seat.Join: // A ticket plays one match at a time.
		return &dispatch.Entrant{
			Name:     name,
			Limit:    1,
			Patience: patience,
			Present:  func() bool { return s.Present(place) },
		}
	case address.Remote() || limit > 0:
		return &dispatch.Entrant{Name: name, Limit: limit, Patience: patience}
	}
	return nil
}
