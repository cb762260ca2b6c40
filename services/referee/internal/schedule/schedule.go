// Package schedule keeps the dispatcher in step with the store. Every change is stored
// first, so a server that is killed at any moment finds its work again.
package schedule

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// roundPoll is how soon a round that has ended is noticed.
const roundPoll = 50 * time.Millisecond

// Config is what a Schedule needs.
type Config struct {
	Store      *store.Store
	Dispatcher *dispatch.Dispatcher
	// CheckSeat says what is wrong with a seat that needs no upload and no ticket.
	CheckSeat func(seat *matchv1.Seat, game string) error
	// Present reports whether the holder of a ticket is waiting to play.
	Present func(store.Place) bool
	Log     *slog.Logger
}

// Schedule is safe for several goroutines. Its errors about requests are gRPC statuses.
type Schedule struct {
	Config

	mu     sync.Mutex // held for the whole of any change to what is queued
	active map[uint32]*event

	needs sync.Map // of uploads, by hash
}

// New returns a schedule, with all that the store has left to play queued again.
func New(ctx context.Context, config Config) (*Schedule, error) {
	s := &Schedule{Config: config, active: map[uint32]*event{}}
	matches, err := s.Store.InState(ctx, 0, store.Queued)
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
		if err := s.advance(ctx, t); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Run draws each tournament's next round when its last has ended, until ctx ends.
func (s *Schedule) Run(ctx context.Context) {
	for pause := roundPoll; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		pause = roundPoll
		if err := s.advanceIdle(ctx); err != nil && ctx.Err() == nil {
			s.Log.Warn("a round cannot be drawn yet", "error", err)
			pause = time.Second
		}
	}
}

func (s *Schedule) advanceIdle(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id := range s.active {
		if !s.Dispatcher.Busy(dispatch.Line{Tournament: id}) {
			if err := s.refresh(ctx, id); err != nil {
				return err
			}
		}
	}
	return nil
}

// change runs one change to what is queued. A caller that hangs up cannot stop it
// half-way, between the store and the dispatcher.
func (s *Schedule) change(ctx context.Context, do func(context.Context) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return do(context.WithoutCancel(ctx))
}

func invalid(err error) error { return status.Error(codes.InvalidArgument, err.Error()) }
