// Package gradequeue grades the submissions of courses, and plays their class tournaments
// and ladders.
//
// The queue itself is in the store: a job is a submission that a revision of its assignment
// has not graded yet. So a restart loses only the matches that were being played. Queue.grade
// in jobs.go turns a submission into a report, and package marks turns reports into marks.
package gradequeue

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Config is all that a queue needs.
type Config struct {
	Games    game.Catalog
	Store    *store.Store
	Schedule Schedule
	BuiltIns []agent.Definition
	// NewID returns letters and digits that no other call has.
	NewID func() string
	Now   func() time.Time
	Log   *slog.Logger
}

// Schedule is how a queue removes matches, from the store and the dispatcher alike.
type Schedule interface {
	ForgetMatches(ctx context.Context, owner, requestPrefix string) error
	Erase(ctx context.Context, by store.Action, m store.Member) error
}

// Queue is the grading queue of all courses. It is safe for several goroutines.
type Queue struct {
	Config
	// queued wakes the loop that starts jobs, and changed the loop that starts rankings.
	queued, changed chan struct{}

	// starting is held from reading the store until the tasks that it calls for have started.
	// So no task starts during a Pause, or from data that was read before a Pause.
	starting sync.Mutex

	mu      sync.Mutex
	client  refereev1.RefereeServiceClient // nil until Connect
	tasks   map[*task]bool
	running map[jobKey]*Progress
	// rankings has those that are being played. A value is why no worker plays it, or empty.
	rankings map[ranking]string
	// watchers has a channel for each watched submission, which is closed at its next change.
	watchers map[uint32]chan struct{}
	// changedCourses has the courses whose rankings may be out of date.
	changedCourses map[uint32]bool

	loading sync.Mutex
	rubrics map[uint32]*LoadedRevision // by revision
}

// New returns a queue. It removes the matches that an earlier run of the server left behind,
// since nobody waits for their results.
func New(ctx context.Context, config Config) (*Queue, error) {
	q := &Queue{
		Config:         config,
		queued:         make(chan struct{}, 1),
		changed:        make(chan struct{}, 1),
		tasks:          map[*task]bool{},
		running:        map[jobKey]*Progress{},
		rankings:       map[ranking]string{},
		watchers:       map[uint32]chan struct{}{},
		changedCourses: map[uint32]bool{},
		rubrics:        map[uint32]*LoadedRevision{},
	}
	return q, config.Schedule.ForgetMatches(ctx, access.LocalName, requestPrefix)
}

// Connect gives the queue an admin's client, through which it has its matches played.
// The function that it returns grades until its context ends.
func (q *Queue) Connect(client refereev1.RefereeServiceClient) (run func(context.Context)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.client = client
	return func(ctx context.Context) {
		var loops sync.WaitGroup
		loops.Go(func() { q.rankAll(ctx) })
		loops.Go(func() { q.gradeAll(ctx) })
		loops.Wait()
		q.stop(func(*task) bool { return true })
	}
}

// Idle reports whether nothing is graded, because Connect has not been called.
func (q *Queue) Idle() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.client == nil
}

// Erase removes a member of a course and all their work, as the store's Erase describes.
func (q *Queue) Erase(ctx context.Context, by store.Action, m store.Member) error {
	return q.Pause(Scope{Course: m.Course}, func() error { return q.Schedule.Erase(ctx, by, m) })
}

// Wake tells the queue that a course may have new jobs, or that other submissions now count.
func (q *Queue) Wake(course uint32) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changedCourses[course] = true
	signal(q.queued)
	signal(q.changed)
}

// signal wakes a loop without waiting. Several signals may wake it only once.
func signal(wakeUp chan struct{}) {
	select {
	case wakeUp <- struct{}{}:
	default:
	}
}

// Watch returns a channel that is closed at a submission's next change.
func (q *Queue) Watch(submission uint32) <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.watchers[submission] == nil {
		q.watchers[submission] = make(chan struct{})
	}
	return q.watchers[submission]
}

// Unwatch frees what Watch holds. Any other watcher sees a change, and watches again.
func (q *Queue) Unwatch(submission uint32) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.notifyWatchers(submission)
}

// notifyWatchers wakes a submission's watchers. The caller holds mu.
func (q *Queue) notifyWatchers(submission uint32) {
	if watchers := q.watchers[submission]; watchers != nil {
		close(watchers)
		delete(q.watchers, submission)
	}
}
