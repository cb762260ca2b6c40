package batch_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
)

// slow takes a second over each match, and fails a match's first tries, as many as its seed.
type slow struct {
	mu    sync.Mutex
	tries map[*matchv1.Spec]uint32
}

var errOurs = errors.New("our fault")

func (s *slow) Play(ctx context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tries[spec]++; s.tries[spec] <= spec.GetSeed() {
		return nil, errOurs
	}
	return new(referee.Record), nil
}

func run(t *testing.T, b batch.Batch, specs ...*matchv1.Spec) (took time.Duration, errs []error) {
	synctest.Test(t, func(t *testing.T) {
		b.Specs, b.Player, errs = slices.All(specs), &slow{tries: map[*matchv1.Spec]uint32{}}, make([]error, len(specs))
		b.Done = func(slot int, _ *referee.Record, err error) error { errs[slot] = err; return nil }
		began := time.Now()
		if err := b.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		took = time.Since(began)
	})
	return took, errs
}

func TestMatchesAtOnce(t *testing.T) {
	for _, c := range []struct {
		batch batch.Batch
		agent string
		want  time.Duration
	}{
		{batch.Batch{Cores: 4}, "mcts", 2 * time.Second},
		{batch.Batch{Cores: 4}, "mcts:threads=2", 4 * time.Second},
		{batch.Batch{Cores: 4}, "mcts:threads=9", 8 * time.Second},
		{batch.Batch{Cores: 4, Parallel: 8}, "mcts:threads=2", time.Second},
	} {
		if took, _ := run(
			t,
			c.batch,
			slices.Repeat([]*matchv1.Spec{{Seats: []*matchv1.Seat{{Agent: c.agent}}}}, 8)...); took != c.want {
			t.Errorf("8 matches of %s with %+v took %v, want %v", c.agent, c.batch, took, c.want)
		}
	}
}

func TestOurFaultIsTriedAgainAndThenReported(t *testing.T) {
	_, errs := run(
		t,
		batch.Batch{Cores: 1},
		&matchv1.Spec{Seed: batch.MaxAttempts - 1},
		&matchv1.Spec{Seed: batch.MaxAttempts},
	)
	if errs[0] != nil || !errors.Is(errs[1], errOurs) {
		t.Errorf("got %v", errs)
	}
}
