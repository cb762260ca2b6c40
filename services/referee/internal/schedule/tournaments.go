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
	"github.com/palestra-arena/palestra/services/referee/internal/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// AddTournament checks and starts a tournament. If the very same is here already, it
// resumes that one instead, with its parked and cancelled matches.
func (s *Schedule) AddTournament(ctx context.Context, d *refereev1.TournamentDefinition) (id uint32, resumed bool, err error) {
	if err := s.checkDefinition(ctx, d); err != nil {
		return 0, false, err
	}
	err = s.change(ctx, func(ctx context.Context) error {
		namesakes, err := s.Store.TournamentsNamed(ctx, d.GetName())
		if err != nil {
			return err
		}
		var t store.Tournament
		if i := slices.IndexFunc(namesakes, func(t store.Tournament) bool { return proto.Equal(t.Definition, d) }); i >= 0 {
			t, resumed = namesakes[i], true
			err = s.Store.RequeueAll(ctx, t.ID)
		} else {
			t, err = s.Store.AddTournament(ctx, d)
		}
		if id = t.ID; err != nil {
			return err
		}
		return s.advance(ctx, t)
	})
	return id, resumed, err
}

func (s *Schedule) checkDefinition(ctx context.Context, d *refereev1.TournamentDefinition) error {
	if err := tournament.Validate(d); err != nil {
		return invalid(err)
	}
	for _, entrant := range d.GetEntrants() {
		seat := &matchv1.Seat{Name: entrant.GetName(), Agent: entrant.GetAgent(), Clock: d.GetClock()}
		if err := s.checkSeat(ctx, seat, d.GetGame()); err != nil {
			return err
		}
	}
	return nil
}

// CancelTournament calls off the matches of a tournament that are not finished.
func (s *Schedule) CancelTournament(ctx context.Context, id uint32) error {
	return s.change(ctx, func(ctx context.Context) error {
		// Between two rounds there would be nothing to call off.
		if err := s.refresh(ctx, id); err != nil {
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
	return s.change(ctx, func(ctx context.Context) error {
		t, entrant, matches, err := s.matchesOf(ctx, id, name)
		if err != nil {
			return err
		}
		t.Withdrawn[entrant] = true
		unplayed := slices.DeleteFunc(matches, func(m store.Match) bool { return m.State == store.Finished })
		if err := s.revise(ctx, t, unplayed, nil); err != nil {
			return err
		}
		return s.advance(ctx, t)
	})
}

// Replay has all of an entrant's games played again, by another agent if one is
// given. In a Swiss tournament the pairings of the rounds so far stand.
func (s *Schedule) Replay(ctx context.Context, id uint32, name, agent string) error {
	return s.change(ctx, func(ctx context.Context) error {
		t, entrant, matches, err := s.matchesOf(ctx, id, name)
		if err != nil {
			return err
		}
		if agent != "" {
			t.Definition.Entrants[entrant].Agent = agent
			if err := s.checkDefinition(ctx, t.Definition); err != nil {
				return err
			}
		}
		delete(t.Withdrawn, entrant)
		if err := s.revise(ctx, t, matches, slotsToReplay(t, entrant, matches)); err != nil {
			return err
		}
		if e := s.active[id]; e != nil {
			if err := s.enter(ctx, e, t, entrant); err != nil {
				return err
			}
		}
		return s.advance(ctx, t)
	})
}

func slotsToReplay(t store.Tournament, entrant int, matches []store.Match) (slots []tournament.Slot) {
	if t.Definition.GetFormat() != tournament.Swiss {
		// Drawn anew, to bring back the games that a withdrawal took away.
		all := tournament.Round(t.Definition, 1, tournament.Progress{Withdrawn: t.Withdrawn})
		return slices.DeleteFunc(all, func(slot tournament.Slot) bool { return !slices.Contains(slot.Entrants, entrant) })
	}
	for _, m := range matches {
		slots = append(slots, m.Slot)
	}
	return slots
}

// revise replaces some matches with new ones, whose ids no earlier attempt can claim.
func (s *Schedule) revise(ctx context.Context, t store.Tournament, old []store.Match, slots []tournament.Slot) error {
	ids := make([]uint32, len(old))
	for i, m := range old {
		ids[i] = m.ID
	}
	if err := s.Store.Revise(ctx, t, ids, slots); err != nil {
		return err
	}
	s.Dispatcher.Remove(ids...)
	return nil
}

func (s *Schedule) matchesOf(ctx context.Context, id uint32, name string) (t store.Tournament, entrant int, matches []store.Match, err error) {
	if t, entrant, err = s.Entrant(ctx, id, name); err == nil {
		matches, err = s.Store.MatchesOf(ctx, id, entrant)
	}
	return t, entrant, matches, err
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
