// Package gradequeue grades the submissions of courses. Its queue is the store's marks that are
// not yet graded, so a restart loses nothing but the matches that were being played.
package gradequeue

import (
	"archive/zip"
	"bytes"
	"context"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Config is all that a desk needs.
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

// Schedule is how a desk removes matches, from the store and the dispatcher alike.
type Schedule interface {
	ForgetMatches(ctx context.Context, owner, requestPrefix string) error
	Erase(ctx context.Context, by store.Action, m store.Member) error
}

// Desk is the grading queue of all courses. It is safe for several goroutines.
type Desk struct {
	Config
	queued, changed chan struct{}

	// starting is held from reading the store to starting the tasks that it calls for. So
	// no task starts during a Pause, or on the strength of what was read before one.
	starting sync.Mutex

	mu       sync.Mutex
	client   refereev1.RefereeServiceClient // nil until Run
	tasks    map[*task]bool
	running  map[slot]*Progress
	rankings map[ranking]string       // that are being played, each with why it is stalled, if it is
	watchers map[uint32]chan struct{} // by submission
	unranked map[uint32]bool          // by course

	loading sync.Mutex
	rubrics map[uint32]*Rubric
}

// Rubric is a revision of an assignment, ready for use.
type Rubric struct {
	*assignment.Assignment
	ResultSet store.ResultSet

	grader, ranker *grading.Grader
}

// New returns a desk. It removes the matches that the last desk left, which nobody waits for.
func New(ctx context.Context, config Config) (*Desk, error) {
	d := &Desk{
		Config: config, queued: make(chan struct{}, 1), changed: make(chan struct{}, 1),
		tasks: map[*task]bool{}, running: map[slot]*Progress{}, rankings: map[ranking]string{},
		watchers: map[uint32]chan struct{}{}, unranked: map[uint32]bool{}, rubrics: map[uint32]*Rubric{},
	}
	return d, config.Schedule.ForgetMatches(ctx, access.LocalName, requestPrefix)
}

// Open has the desk play its matches through an admin's client, and returns what grades
// until its context ends.
func (d *Desk) Open(client refereev1.RefereeServiceClient) (run func(context.Context)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.client = client
	return func(ctx context.Context) {
		var loops sync.WaitGroup
		loops.Go(func() { d.rankAll(ctx) })
		loops.Go(func() { d.gradeAll(ctx) })
		loops.Wait()
		d.stop(func(*task) bool { return true })
	}
}

// Idle reports whether nothing is graded, because the desk has not been opened.
func (d *Desk) Idle() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.client == nil
}

// Erase removes a member of a course and all their work, as the store's Erase describes.
func (d *Desk) Erase(ctx context.Context, by store.Action, m store.Member) error {
	return d.Pause(Scope{Course: m.Course}, func() error { return d.Schedule.Erase(ctx, by, m) })
}

// Wake says that a course may have more to grade, or other submissions that count.
func (d *Desk) Wake(course uint32) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.unranked[course] = true
	signal(d.queued)
	signal(d.changed)
}

func signal(bell chan struct{}) {
	select {
	case bell <- struct{}{}:
	default:
	}
}

// Watch returns a channel that is closed at a submission's next change.
func (d *Desk) Watch(submission uint32) <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.watchers[submission] == nil {
		d.watchers[submission] = make(chan struct{})
	}
	return d.watchers[submission]
}

// Unwatch frees what Watch holds. Any other watcher sees a change, and watches again.
func (d *Desk) Unwatch(submission uint32) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tell(submission)
}

// tell wakes a submission's watchers. The caller holds mu.
func (d *Desk) tell(submission uint32) {
	if watchers := d.watchers[submission]; watchers != nil {
		close(watchers)
		delete(d.watchers, submission)
	}
}

// Rubric returns a revision.
func (d *Desk) Rubric(ctx context.Context, revision uint32) (*Rubric, error) {
	d.loading.Lock()
	defer d.loading.Unlock()
	if r := d.rubrics[revision]; r != nil {
		return r, nil
	}
	archive, era, err := d.Store.Revision(ctx, revision)
	if err != nil {
		return nil, err
	}
	a, err := d.loadZip(archive, assignment.LoadStored)
	if err != nil {
		return nil, err
	}
	grader := func(replays bool) *grading.Grader {
		return &grading.Grader{
			Player: player{d}, Store: results{d.Store, era, replays}, BuiltIns: d.BuiltIns,
			Attempts: 1, // The dispatcher tries a match again by itself.
		}
	}
	// Games between students keep no replay. A team plays alone, and a case may come to share its match.
	playsAlone := a.Kind.Info().Mode == game.Team
	d.rubrics[revision] = &Rubric{Assignment: a, ResultSet: era, grader: grader(true), ranker: grader(playsAlone)}
	return d.rubrics[revision], nil
}

// Restate is the store's Restate. Grading goes on meanwhile, since no mark depends on a statement.
func (d *Desk) Restate(ctx context.Context, revision uint32, zip []byte) error {
	d.loading.Lock()
	defer d.loading.Unlock()
	delete(d.rubrics, revision)
	return d.Store.Restate(ctx, revision, zip)
}

// Load reads an assignment from a zip of its folder.
func (d *Desk) Load(archive []byte) (*assignment.Assignment, error) {
	return d.loadZip(archive, assignment.Load)
}

// loadFunc is assignment.Load or assignment.LoadStored.
type loadFunc func(game.Catalog, fs.FS) (*assignment.Assignment, error)

func (d *Desk) loadZip(archive []byte, load loadFunc) (*assignment.Assignment, error) {
	folder, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, err
	}
	return load(d.Games, folder)
}
