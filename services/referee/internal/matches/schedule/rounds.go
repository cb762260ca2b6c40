package schedule

import (
	"context"

	"google.golang.org/protobuf/types/known/timestamppb"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Running is the state of a match that is being played, and of a tournament that has
// matches to play. The other states are the store's.
const Running = "running"

func stateOf(t store.Tournament) string {
	if t.State() == store.Queued {
		return Running
	}
	return t.State()
}

// advance gives the dispatcher a tournament's next batch of matches, and first draws the
// next round if the last is over. It is safe to interrupt, and to repeat.
func (s *Schedule) advance(ctx context.Context, id uint32) error {
	t, err := s.Store.Tournament(ctx, id)
	if err != nil {
		return err
	}
	venue := &storedVenue{store: s.Store, stored: t}
	if err := t.Advance(ctx, venue); err != nil {
		return err
	}
	t = venue.stored
	if stateOf(t) != Running {
		s.closeFeed(id)
		return nil
	}
	f, err := s.openFeed(ctx, t)
	if err != nil {
		return err
	}
	return s.loadBatch(ctx, t, f)
}

// storedVenue is the tournament.Venue of a tournament in the store. Beginning a round only
// stores its draw. The feed then queues its matches for the workers.
type storedVenue struct {
	store  *store.Store
	stored store.Tournament // as it was last read
}

func (v *storedVenue) Round(context.Context) (round int, complete bool, err error) {
	unfinished := v.stored.Count(store.Queued) + v.stored.Count(store.Parked) + v.stored.Count(store.Cancelled)
	return v.stored.Draw.Round, unfinished == 0, nil
}

func (v *storedVenue) Tally(ctx context.Context) (*tournament.Tally, error) {
	return v.store.Tally(ctx, v.stored)
}

func (v *storedVenue) Begin(ctx context.Context, draw tournament.Draw) (err error) {
	if err := v.store.StartRound(ctx, v.stored, draw); err != nil {
		return err
	}
	v.stored, err = v.store.Tournament(ctx, v.stored.ID)
	return err
}

// Summary returns how far a tournament has got, without its standings.
func (s *Schedule) Summary(t store.Tournament) *refereev1.Tournament {
	d := t.Definition
	matches := t.RoundSize() * (t.Rounds() - t.Draw.Round)
	for _, state := range []string{store.Queued, store.Finished, store.Parked, store.Cancelled} {
		matches += t.Count(state)
	}
	summary := &refereev1.Tournament{
		Id: t.ID, Name: d.GetName(), Game: d.GetGame(), Format: d.GetFormat(), State: stateOf(t),
		Matches: uint32(matches), Finished: uint32(t.Count(store.Finished)), Parked: uint32(t.Count(store.Parked)),
		CreateTime: timestamppb.New(t.CreatedAt),
	}
	s.feedsMu.Lock()
	defer s.feedsMu.Unlock()
	if f := s.feeds[t.ID]; f != nil {
		summary.Unreachable = s.Dispatcher.Unreachable(f.entrants)
	}
	return summary
}

// Waiting counts the matches that wait to be played, in tournaments and outside them.
func (s *Schedule) Waiting(ctx context.Context) (int, error) {
	queued, err := s.Store.CountQueued(ctx)
	return max(0, queued-len(s.Dispatcher.Running())), err
}
