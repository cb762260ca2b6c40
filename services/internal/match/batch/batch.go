// Package batch plays a list of matches, several at once. A series and a grading run
// are batches.
package batch

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
)

// MaxAttempts is how many times a match is tried if it keeps ending in an infrastructure error.
const MaxAttempts = 3

// MaxParallel is the most matches that a batch may be told to play at once.
const MaxParallel = 4096

// ErrBusy is the error for a match whose result is in doubt even after a second try. A
// batch does not try it a third time, since that would only add to the load.
var ErrBusy = errors.New("the machine was too busy for a fair result")

// Player plays a match somewhere, as runner.Runner's Play does here.
type Player interface {
	Play(ctx context.Context, spec *matchv1.Spec, progress func(referee.Record)) (*referee.Record, error)
}

// Batch is a list of matches and how to play them.
type Batch struct {
	// Specs yields each match with its slot. It is read only as fast as matches
	// start, so it may be endless.
	Specs  iter.Seq2[int, *matchv1.Spec]
	Player Player
	// Cores bounds the matches at once, each counting for the cores that it uses.
	Cores int
	// Parallel, if above 0, is the number of matches at once, whatever they use.
	Parallel int
	// Attempts, if above 0, replaces the usual number, for a player that tries again itself.
	Attempts int
	// Progress, if set, gets each match's record as it grows, as in referee.Match.
	Progress func(slot int, record referee.Record)
	// Done gets each match's record, or the error of its last attempt. Calls come
	// one at a time, in any order of slots. An error from it cancels the batch.
	Done func(slot int, record *referee.Record, err error) error
}

// Run plays the batch, and returns once no match of it is running.
func (b Batch) Run(ctx context.Context) error {
	capacity := b.Parallel
	weightOf := func(*matchv1.Spec) int { return 1 }
	if capacity <= 0 {
		capacity = max(1, b.Cores)
		weightOf = func(spec *matchv1.Spec) int { return min(runner.Cores(spec), capacity) }
	}
	free := semaphore.NewWeighted(int64(capacity))
	matches, running := errgroup.WithContext(ctx)
	var reporting sync.Mutex
	cancelled := false

	for slot, spec := range b.Specs {
		weight := int64(weightOf(spec))
		if free.Acquire(running, weight) != nil {
			break
		}
		matches.Go(func() error {
			defer free.Release(weight)
			record, err := b.play(running, slot, spec)
			reporting.Lock()
			defer reporting.Unlock()
			if cancelled || running.Err() != nil {
				return nil
			}
			err = b.Done(slot, record, err)
			cancelled = err != nil
			return err
		})
	}
	if err := matches.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// play tries a match until it has a record, or its attempts are used up.
func (b Batch) play(ctx context.Context, slot int, spec *matchv1.Spec) (record *referee.Record, err error) {
	var progress func(referee.Record)
	if b.Progress != nil {
		progress = func(soFar referee.Record) { b.Progress(slot, soFar) }
	}
	for range cmp.Or(b.Attempts, MaxAttempts) {
		record, err = b.Player.Play(ctx, spec, progress)
		wouldRecur := protocol.WouldRecur(err) || errors.Is(err, referee.ErrHistory)
		if err == nil || ctx.Err() != nil || errors.Is(err, ErrBusy) || wouldRecur {
			break
		}
	}
	return record, err
}
