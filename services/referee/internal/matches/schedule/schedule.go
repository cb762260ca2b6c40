// Package schedule keeps the dispatcher in step with the store. Every change is stored
// first, so a server that is killed at any moment finds its work again.
package schedule

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// roundPoll is how soon a tournament that needs its next batch or round is noticed.
const roundPoll = 50 * time.Millisecond

// Config is what a Schedule needs.
type Config struct {
	Games      game.Catalog
	Store      *store.Store
	Dispatcher *dispatch.Dispatcher
	// CheckSeat says what is wrong with a seat that needs no upload and no ticket.
	CheckSeat func(seat *matchv1.Seat, kind game.Kind) error
	// Present reports whether the holder of a ticket is waiting to play.
	Present func(store.Place) bool
	Log     *slog.Logger
}

// Schedule is safe for several goroutines. Its errors about requests are gRPC statuses.
type Schedule struct {
	Config

	batchSize int

	// One of these is held for the whole of any change to what is queued. They are apart
	// so that a match of its own never waits for a tournament.
	singlesMu, tournamentsMu sync.Mutex

	feedsMu sync.Mutex       // held only for a moment
	feeds   map[uint32]*feed // of the running tournaments; their fields need tournamentsMu

	needs sync.Map // by upload
}

// New returns a schedule, with all that the store has left to play queued again.
func New(ctx context.Context, config Config) (*Schedule, error) {
	return newSchedule(ctx, config, defaultBatchSize)
}

func newSchedule(ctx context.Context, config Config, batchSize int) (*Schedule, error) {
	s := &Schedule{Config: config, batchSize: batchSize, feeds: map[uint32]*feed{}}
	matches, err := s.Store.Queued(ctx, 0, 0, -1)
	if err != nil {
		return nil, err
	}
	for _, m := range matches {
		if err := s.queueSingle(ctx, m); err != nil {
			return nil, err
		}
	}
	tournaments, err := s.Store.Tournaments(ctx, store.Page{Size: -1})
	if err != nil {
		return nil, err
	}
	for _, t := range tournaments {
		if err := s.advance(ctx, t.ID); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Run gives the dispatcher each tournament's matches as it needs them, until ctx ends.
func (s *Schedule) Run(ctx context.Context) {
	for pause := roundPoll; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		pause = roundPoll
		if err := s.advanceAll(ctx); err != nil && ctx.Err() == nil {
			s.Log.Warn("a tournament's next matches cannot be queued yet", "error", err)
			pause = time.Second
		}
	}
}

// advanceAll advances every tournament that is running low, once.
func (s *Schedule) advanceAll(ctx context.Context) error {
	s.tournamentsMu.Lock()
	defer s.tournamentsMu.Unlock()
	s.feedsMu.Lock()
	feeds := slices.Collect(maps.Values(s.feeds))
	s.feedsMu.Unlock()

	var errs []error
	for _, f := range feeds {
		if s.runningLow(f) {
			errs = append(errs, s.advance(ctx, f.line.Tournament))
		}
	}
	return errors.Join(errs...)
}

// change runs one change to what is queued, under a lock. A caller that hangs up cannot
// stop it half-way, between the store and the dispatcher.
func change(ctx context.Context, lock *sync.Mutex, do func(context.Context) error) error {
	lock.Lock()
	defer lock.Unlock()
	return do(context.WithoutCancel(ctx))
}

func invalid(err error) error { return status.Error(codes.InvalidArgument, err.Error()) }
