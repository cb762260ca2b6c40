package schedule

import (
	"context"
	"errors"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// ForgetMatches removes an owner's matches whose request ids start with a prefix,
// whatever their state.
func (s *Schedule) ForgetMatches(ctx context.Context, owner, prefix string) error {
	return change(ctx, &s.singlesMu, func(ctx context.Context) error {
		removed, err := s.Store.ForgetMatches(ctx, owner, prefix)
		s.Dispatcher.Remove(removed...)
		return err
	})
}

// Erase is the store's Erase. It also stops the matches that had the member's files.
func (s *Schedule) Erase(ctx context.Context, by store.Action, m store.Member) error {
	s.tournamentsMu.Lock()
	defer s.tournamentsMu.Unlock()
	return change(ctx, &s.singlesMu, func(ctx context.Context) error {
		erased, err := s.Store.Erase(ctx, by, m)
		s.Dispatcher.Remove(erased.Matches...)
		for _, id := range erased.Tournaments {
			err = errors.Join(err, s.advance(ctx, id))
		}
		return err
	})
}
