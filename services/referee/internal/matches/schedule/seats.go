package schedule

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const maxNameBytes = 100

// checkSeat returns an error if no worker could ever play a seat.
func (s *Schedule) checkSeat(ctx context.Context, spec *matchv1.Seat, game string) error {
	name := spec.GetName()
	address, err := seat.Parse(spec.GetAgent())
	switch {
	case err != nil:
	case name == "" || name != plain.Line(name, maxNameBytes):
		name, err = "a seat", fmt.Errorf("its name must be one line of 1 to %d bytes", maxNameBytes)
	case address.Kind == seat.Path:
		err = errors.New("a server cannot read a path: upload the files, and name them as files:SHA256")
	case address.Kind == seat.Files:
		if _, err = s.needsOf(ctx, spec.GetAgent()); errors.Is(err, store.ErrNotFound) {
			err = errors.New("those files have not been uploaded, or have been erased")
		} else if err != nil {
			return err
		}
	case address.Kind != seat.Join:
		err = s.CheckSeat(spec, game)
	}
	if err == nil {
		err = errors.Join(referee.CheckClock(spec.GetClock()), sandbox.CheckLimits(spec.GetLimits()))
	}
	if err != nil {
		return invalid(fmt.Errorf("%s: %w", name, err))
	}
	return nil
}

// needsOf returns what a worker must have to seat an agent.
func (s *Schedule) needsOf(ctx context.Context, agent string) ([]string, error) {
	switch address, _ := seat.Parse(agent); address.Kind {
	case seat.Join:
		return []string{ability.Lobby}, nil
	case seat.Files:
		return s.needsOfUpload(ctx, address.Target)
	}
	return nil, nil
}

func (s *Schedule) needsOfUpload(ctx context.Context, sum string) ([]string, error) {
	if err := s.Store.HasUpload(ctx, sum); err != nil {
		return nil, err
	}
	if known, ok := s.needs.Load(sum); ok {
		return known.([]string), nil
	}
	archive, err := s.Store.Upload(ctx, sum)
	if err != nil {
		return nil, err
	}
	files, err := bundle.Open(archive)
	if err != nil {
		return nil, err
	}
	// Files that make no sense need nothing: any worker will find that they fail.
	found, _ := recipe.Detect(files, s.Games, recipe.Options{SourceOnly: true})
	needs := []string{ability.Sandbox}
	for _, runtime := range found.Needs {
		needs = append(needs, string(runtime))
	}
	s.needs.Store(sum, needs)
	return needs, nil
}

// entrantFor returns what matches must wait for to seat an agent, or nil for nothing.
// A limit of 0 is none.
func (s *Schedule) entrantFor(name, agent string, place store.Place, limit int, patience time.Duration) *dispatch.Entrant {
	switch address, _ := seat.Parse(agent); {
	case address.Kind == seat.Join: // A ticket plays one match at a time.
		return &dispatch.Entrant{Name: name, Limit: 1, Patience: patience, Present: func() bool { return s.Present(place) }}
	case address.Remote() || limit > 0:
		return &dispatch.Entrant{Name: name, Limit: limit, Patience: patience}
	}
	return nil
}
