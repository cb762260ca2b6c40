package desk

import (
	"context"
	"errors"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/remote"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// requestPrefix starts the request id of every match of a course.
const requestPrefix = "course/"

// progressKey finds, in a context, the Progress of the job that it is for.
type progressKey struct{}

// player has a match played by the workers, and then removes it from the server's list
// of matches. A course keeps the one copy, where pruning leaves it and erasing finds it.
type player struct{ *Desk }

func (p player) Play(ctx context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	id := requestPrefix + p.NewID()
	workers := &remote.Player{Client: p.client, NewID: func() string { return id }}
	if progress, ok := ctx.Value(progressKey{}).(*Progress); ok {
		workers.Waiting = func(reason string) {
			p.update(progress, func() { progress.Stalled = reason })
			signal(p.queued)
		}
		defer func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			progress.Stalled = ""
		}()
	}
	record, err := workers.Play(ctx, spec, nil)
	return record, errors.Join(err, p.Store.ForgetMatches(context.WithoutCancel(ctx), access.LocalName, id))
}

// results is a grading.Store.
type results struct {
	store   *store.Store
	era     store.Era
	replays bool
}

func (r results) Result(ctx context.Context, key string) (*matchv1.Result, error) {
	return r.store.Result(ctx, r.era, key)
}

func (r results) Save(ctx context.Context, key string, record *referee.Record) error {
	alone := len(record.Result.GetSeats()) == 1 // a case may come to have the same match
	return r.store.SaveResult(ctx, r.era, key, record, r.replays || alone)
}
