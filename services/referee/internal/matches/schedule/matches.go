package schedule

import (
	"context"
	"errors"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// joinPatience is how long a match of its own waits for an agent to dial in. Someone
// has to pass the ticket on first.
const joinPatience = 10 * time.Minute

// AddMatch checks, stores and queues a match that is in no tournament.
func (s *Schedule) AddMatch(
	ctx context.Context,
	owner, requestID string,
	spec *matchv1.Spec,
) (m store.Match, err error) {
	kind, err := s.Games.Inspect(spec)
	if err != nil {
		return m, invalid(err)
	}
	if err := checkTeam(kind.Info(), spec.GetSeats()); err != nil {
		return m, err
	}
	if err := s.checkGame(ctx, kind); err != nil {
		return m, err
	}
	for _, spec := range spec.GetSeats() {
		if err := s.checkSeat(ctx, spec, kind); err != nil {
			return m, err
		}
	}
	err = change(ctx, &s.singlesMu, func(ctx context.Context) error {
		if m, err = s.Store.AddMatch(ctx, owner, requestID, kind.Info().Name, spec); err != nil {
			return err
		}
		return s.queueSingle(ctx, m)
	})
	return m, err
}

func dialsIn(spec *matchv1.Seat) bool { return spec.GetAgent() == string(seat.Join) }

// checkTeam returns an error if only some of a team's seats dial in.
func checkTeam(info game.Info, seats []*matchv1.Seat) error {
	for _, spec := range seats {
		if info.Mode == game.Team && dialsIn(spec) != dialsIn(seats[0]) {
			return invalid(errors.New("a team dials in with one ticket, so give join for all its seats or for none"))
		}
	}
	return nil
}

func (s *Schedule) queueSingle(ctx context.Context, m store.Match) error {
	if m.State != store.Queued {
		return nil
	}
	id := m.ID
	job := dispatch.Job{
		ID: id, Line: dispatch.Line{Owner: m.Owner},
		Spec: func(ctx context.Context) (*matchv1.Spec, error) { return s.Store.Spec(ctx, id) },
	}
	spec, err := job.Spec(ctx)
	if errors.Is(err, store.ErrNotFound) { // It has finished since it was read.
		return nil
	}
	if err != nil {
		return err
	}
	definition := spec.GetCustom().GetDefinition()
	var needs []string
	if len(spec.GetHistory()) > 0 {
		needs = append(needs, ability.GameProtocol) // a worker without it would play from the start
	}
	entrants := map[store.Place]*dispatch.Entrant{}
	for i, seatSpec := range spec.GetSeats() {
		own, err := s.needsOf(ctx, definition, seatSpec.GetAgent(), seatSpec.GetLimits())
		if err != nil {
			return err
		}
		needs = append(needs, own...)
		place, err := s.Place(m, i)
		if err != nil {
			return err
		}
		patience := seconds.Duration(seatSpec.GetClock().GetStartupSeconds())
		if dialsIn(seatSpec) {
			patience = joinPatience
		}
		// The seats that share a ticket are waited for together.
		if entrants[place] == nil || !dialsIn(seatSpec) {
			entrants[place] = s.entrantFor(seatSpec.GetName(), seatSpec.GetAgent(), place, 0, patience)
		}
		job.Entrants = append(job.Entrants, entrants[place])
	}
	job.Route = dispatch.NewRoute(needs...)
	s.Dispatcher.Add(job)
	return nil
}

// changeMatch runs a change to one match, under the lock for its kind.
func (s *Schedule) changeMatch(ctx context.Context, id uint32, do func(context.Context) error) error {
	m, err := s.Store.Match(ctx, id)
	if err != nil {
		return err
	}
	if m.Tournament != 0 {
		return change(ctx, &s.tournamentsMu, do)
	}
	return change(ctx, &s.singlesMu, do)
}

// CancelMatch calls off a match, unless it is finished.
func (s *Schedule) CancelMatch(ctx context.Context, id uint32) error {
	return s.changeMatch(ctx, id, func(ctx context.Context) error {
		if err := s.Store.Cancel(ctx, id); err != nil {
			return err
		}
		s.Dispatcher.Remove(id)
		return nil
	})
}

// RetryMatch queues a match again, unless it is finished.
func (s *Schedule) RetryMatch(ctx context.Context, id uint32) error {
	return s.changeMatch(ctx, id, func(ctx context.Context) error {
		if err := s.Store.Requeue(ctx, id); err != nil {
			return err
		}
		m, err := s.Store.Match(ctx, id)
		if err != nil {
			return err
		}
		if m.Tournament != 0 {
			s.rewind(m.Tournament, id-1)
			return s.advance(ctx, m.Tournament)
		}
		return s.queueSingle(ctx, m)
	})
}
