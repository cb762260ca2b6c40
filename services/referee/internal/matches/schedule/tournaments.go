package schedule

import (
	"context"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// AddTournament checks and starts a tournament. If the very same is here already, it
// resumes that one instead, with its parked and cancelled matches.
func (s *Schedule) AddTournament(
	ctx context.Context,
	d *refereev1.TournamentDefinition,
) (id uint32, resumed bool, err error) {
	if err := s.checkDefinition(ctx, d, nil); err != nil {
		return 0, false, err
	}
	err = change(ctx, &s.tournamentsMu, func(ctx context.Context) error {
		namesakes, err := s.Store.TournamentsNamed(ctx, d.GetName())
		if err != nil {
			return err
		}
		i := slices.IndexFunc(namesakes, func(t store.Tournament) bool { return proto.Equal(t.Definition, d) })
		if i >= 0 {
			id, resumed = namesakes[i].ID, true
			err = s.Store.RequeueAll(ctx, id)
			s.rewind(id, 0)
		} else {
			id, err = s.Store.AddTournament(ctx, d)
		}
		if err != nil {
			return err
		}
		return s.advance(ctx, id)
	})
	return id, resumed, err
}

// checkDefinition returns an error unless all but the withdrawn entrants can play.
func (s *Schedule) checkDefinition(
	ctx context.Context,
	d *refereev1.TournamentDefinition,
	withdrawn map[int]bool,
) error {
	if err := tournament.Validate(s.Games, d); err != nil {
		return invalid(err)
	}
	t, err := tournament.Open(s.Games, d)
	if err != nil {
		return err
	}
	if err := s.checkGame(ctx, t.Game()); err != nil {
		return err
	}
	for i, entrant := range d.GetEntrants() {
		if withdrawn[i] {
			continue
		}
		seat := &matchv1.Seat{
			Name: entrant.GetName(), Agent: entrant.GetAgent(), Clock: d.GetClock(), Limits: d.GetLimits(),
		}
		if err := s.checkSeat(ctx, seat, t.Game()); err != nil {
			return err
		}
	}
	return nil
}

// CancelTournament calls off the matches of a tournament that are not finished.
func (s *Schedule) CancelTournament(ctx context.Context, id uint32) error {
	return change(ctx, &s.tournamentsMu, func(ctx context.Context) error {
		// Between two rounds there would be nothing to call off.
		if err := s.advance(ctx, id); err != nil {
			return err
		}
		if err := s.Store.CancelAll(ctx, id); err != nil {
			return err
		}
		s.Dispatcher.RemoveLine(dispatch.Line{Tournament: id})
		return nil
	})
}

// Withdraw takes an entrant out of a tournament, with the games that it has not played.
func (s *Schedule) Withdraw(ctx context.Context, id uint32, name string) error {
	return change(ctx, &s.tournamentsMu, func(ctx context.Context) error {
		t, entrant, err := s.Entrant(ctx, id, name)
		if err != nil {
			return err
		}
		removed, err := s.Store.Withdraw(ctx, t, entrant)
		if err != nil {
			return err
		}
		s.Dispatcher.Remove(removed...)
		return s.advance(ctx, id)
	})
}

// Replay has all of an entrant's games played again, by another agent if one is
// given. In a Swiss tournament the pairings of the rounds so far stand.
func (s *Schedule) Replay(ctx context.Context, id uint32, name, agent string) error {
	return change(ctx, &s.tournamentsMu, func(ctx context.Context) error {
		t, entrant, err := s.Entrant(ctx, id, name)
		if err != nil {
			return err
		}
		if agent != "" {
			t.Definition.Entrants[entrant].Agent = agent
		}
		delete(t.Withdrawn, entrant)
		if err := s.checkDefinition(ctx, t.Definition, t.Withdrawn); err != nil {
			return err
		}
		removed, err := s.Store.ReplayEntrant(ctx, t, entrant)
		if err != nil {
			return err
		}
		s.Dispatcher.Remove(removed...)
		if f := s.feedOf(id); f != nil {
			f.tournament = t.Tournament
			if err := s.enter(ctx, f, entrant); err != nil {
				return err
			}
		}
		return s.advance(ctx, id)
	})
}

// Entrant returns a tournament, and the index of its entrant with a name.
func (s *Schedule) Entrant(ctx context.Context, id uint32, name string) (store.Tournament, int, error) {
	t, err := s.Store.Tournament(ctx, id)
	if err != nil {
		return t, 0, err
	}
	i := slices.IndexFunc(t.Definition.GetEntrants(), func(e *refereev1.Entrant) bool { return e.GetName() == name })
	if i < 0 {
		return t, 0, status.Errorf(codes.NotFound, "tournament %d has no entrant called %.100q", id, name)
	}
	return t, i, nil
}
