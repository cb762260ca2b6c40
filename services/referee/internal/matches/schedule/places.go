package schedule

import (
	"context"
	"errors"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Place returns whose ticket seats an agent in a match. Seats count from 0. All the seats
// of a team have the same place.
func (s *Schedule) Place(m store.Match, seat int) (store.Place, error) {
	kind, err := s.Games.Outlined(m.Game, m.Outline)
	if err != nil {
		return store.Place{}, err
	}
	entrant := seat % kind.Info().Entrants()
	if m.Tournament != 0 {
		return store.Place{Tournament: m.Tournament, Index: m.Slot.Entrants[entrant]}, nil
	}
	return store.Place{Match: m.ID, Index: entrant}, nil
}

// SeatsOf returns how many seats the holder of a ticket has in each of its matches.
func (s *Schedule) SeatsOf(ctx context.Context, place store.Place) (int, error) {
	kind, err := s.gameOf(ctx, place)
	if err != nil {
		return 0, err
	}
	return kind.Info().Seats / kind.Info().Entrants(), nil
}

// gameOf returns the game that a ticket is for.
func (s *Schedule) gameOf(ctx context.Context, place store.Place) (game.Kind, error) {
	if place.Tournament == 0 {
		m, err := s.Store.Match(ctx, place.Match)
		if err != nil {
			return nil, err
		}
		return s.Games.Outlined(m.Game, m.Outline)
	}
	t, err := s.Store.Tournament(ctx, place.Tournament)
	if err != nil {
		return nil, err
	}
	return t.Game(), nil
}

// Arrived says that the holder of a ticket has dialled in, so its matches need not wait.
func (s *Schedule) Arrived(place store.Place) {
	if place.Tournament == 0 {
		s.Dispatcher.Reachable(s.Dispatcher.Entrant(place.Match, place.Index))
		return
	}
	s.feedsMu.Lock()
	defer s.feedsMu.Unlock()
	if f := s.feeds[place.Tournament]; f != nil {
		s.Dispatcher.Reachable(f.entrants[place.Index])
	}
}

// Expects reports whether a match may yet need the holder of a ticket.
func (s *Schedule) Expects(ctx context.Context, place store.Place) (bool, error) {
	if place.Tournament == 0 {
		m, err := s.Store.Match(ctx, place.Match)
		if errors.Is(err, store.ErrNotFound) {
			return false, nil
		}
		return m.State == store.Queued || m.State == store.Parked, err
	}
	if s.Dispatcher.Busy(dispatch.Line{Tournament: place.Tournament}) {
		return true, nil
	}
	t, err := s.Store.Tournament(ctx, place.Tournament)
	if err != nil {
		return false, err
	}
	return t.State() == store.Queued || t.State() == store.Parked, nil
}
