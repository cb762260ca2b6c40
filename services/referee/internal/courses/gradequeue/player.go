package gradequeue

import (
	"context"
	"errors"
	"strings"

	"google.golang.org/grpc"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// requestPrefix starts the request id of every match of a course.
const requestPrefix = "course/"

// stallPrefix starts the reason of a match that no worker can play. Students are told such a
// reason. Any other is the cause of a failed attempt, which may reveal a hidden case.
const stallPrefix = "waiting for "

// stallKey is the key of a function in a task's context. The function is told why no worker plays
// the task's matches, and gets an empty reason when a match has ended.
type stallKey struct{}

func withStallReport(ctx context.Context, report func(reason string)) context.Context {
	return context.WithValue(ctx, stallKey{}, report)
}

// player has a match played by the workers, and then removes it from the server's list
// of matches. The course stores the only copy of the result, so `prune` cannot remove it, and
// erasing a student does.
type player struct{ *Queue }

func (p player) Play(ctx context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	var waiting func(reason string)
	if report, ok := ctx.Value(stallKey{}).(func(string)); ok {
		waiting = func(reason string) {
			if strings.HasPrefix(reason, stallPrefix) {
				report(reason)
			}
		}
		defer report("")
	}
	return p.playOnWorkers(ctx, spec, waiting)
}

// playOnWorkers plays a match and removes it. If waiting is set, it is told why the match is not being played.
func (q *Queue) playOnWorkers(ctx context.Context, spec *matchv1.Spec, waiting func(string)) (*referee.Record, error) {
	id := requestPrefix + q.NewID()
	workers := &remote.Player{Client: uncancelledClient{q.client}, NewID: func() string { return id }, Waiting: waiting}
	record, err := workers.Play(ctx, spec, nil)
	return record, errors.Join(err, q.Schedule.ForgetMatches(ctx, access.LocalName, id))
}

// uncancelledClient waits for the answer to CreateMatch even if its caller is cancelled.
// Otherwise the server could store the match after the player had tried to remove it.
type uncancelledClient struct{ refereev1.RefereeServiceClient }

func (c uncancelledClient) CreateMatch(
	ctx context.Context, request *refereev1.CreateMatchRequest, options ...grpc.CallOption,
) (*refereev1.CreateMatchResponse, error) {
	return c.RefereeServiceClient.CreateMatch(context.WithoutCancel(ctx), request, options...)
}

// results is a grading.Store in the server's database.
type results struct {
	store       *store.Store
	resultSet   store.ResultSet
	keepReplays bool
}

func (r results) Result(ctx context.Context, key string) (*matchv1.Result, error) {
	return r.store.Result(ctx, r.resultSet, key)
}

func (r results) Save(ctx context.Context, key string, record *referee.Record) error {
	return r.store.SaveResult(ctx, r.resultSet, key, record, r.keepReplays)
}
