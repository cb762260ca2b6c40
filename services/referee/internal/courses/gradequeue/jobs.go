package gradequeue

import (
	"context"
	"time"

	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// storeRetryDelay is how long to wait after the store has failed.
const storeRetryDelay = time.Second

// Progress is how far a job has got.
type Progress struct {
	Done, Total int
	// Stalled is why no worker can play the job's matches. It is empty if one can.
	Stalled string

	job      store.Job
	filesSum string // the hash of the submission's files, once they have been read
}

// Progress returns how far a submission's grading has got, and whether it has begun.
func (q *Queue) Progress(s store.Submission) (Progress, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if p := q.running[jobKey{s.ID, s.Revision}]; p != nil {
		return q.current(p), true
	}
	return Progress{}, false
}

// current returns a copy of a job's progress. Jobs with the same files share their
// matches, so if one is stalled they all are. The caller holds mu.
func (q *Queue) current(p *Progress) Progress {
	copied := *p
	for _, other := range q.running {
		shared := p.filesSum != "" && other.filesSum == p.filesSum && other.job.Revision == p.job.Revision
		if shared && copied.Stalled == "" {
			copied.Stalled = other.Stalled
		}
	}
	return copied
}

// gradeAll starts jobs as they arrive, until ctx ends.
func (q *Queue) gradeAll(ctx context.Context) {
	order := &fairQueue{lastTurn: map[submitter]int{}}
	for ctx.Err() == nil {
		if err := q.startJobs(ctx, order); err != nil {
			q.logAndBackOff(ctx, err)
			continue
		}
		select {
		case <-q.queued:
		case <-ctx.Done():
		}
	}
}

func (q *Queue) startJobs(ctx context.Context, order *fairQueue) error {
	q.starting.Lock()
	defer q.starting.Unlock()
	// The running jobs are read first. Otherwise a job that ends between the two reads would be
	// waiting and not running, and would start again.
	running := q.snapshot()
	waiting, err := q.Store.Jobs(ctx)
	if err != nil {
		return err
	}
	for _, j := range order.choose(waiting, running) {
		progress := &Progress{job: j}
		q.update(progress, func() { q.running[keyOf(j)] = progress })
		scope := Scope{Course: j.Course, Assignment: j.Assignment, Submission: j.Submission}
		q.start(ctx, scope, func(ctx context.Context) { q.runJob(ctx, progress) })
	}
	return nil
}

// snapshot returns the progress of every running job.
func (q *Queue) snapshot() (running []Progress) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, p := range q.running {
		running = append(running, q.current(p))
	}
	return running
}

// update changes a job's progress, and tells its watchers.
func (q *Queue) update(p *Progress, change func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change()
	q.notifyWatchers(p.job.Submission)
}

// logAndBackOff logs a failure of the store, and waits before the caller tries again.
func (q *Queue) logAndBackOff(ctx context.Context, err error) {
	if ctx.Err() == nil {
		q.Log.Error("grading waits for the storage", "error", err)
		sleep(ctx, storeRetryDelay)
	}
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

// runJob grades a job's next stage, and stores the outcome or the infrastructure error.
func (q *Queue) runJob(ctx context.Context, p *Progress) {
	j := p.job
	ctx = withStallReport(ctx, func(reason string) {
		q.update(p, func() { p.Stalled = reason })
		if reason != "" { // Other jobs and the rankings need not wait for this one.
			q.Wake(j.Course)
		}
	})
	outcome, err := q.grade(ctx, p)
	if err == nil {
		err = q.Store.SaveOutcome(ctx, j, outcome)
	} else if ctx.Err() == nil {
		q.Log.Warn("a submission could not be graded", "submission", j.Submission, "error", err)
		err = q.Store.FailJob(ctx, j, remote.Plain(err))
	}
	if err != nil {
		q.logAndBackOff(ctx, err)
	}
	q.update(p, func() { delete(q.running, keyOf(j)) })
	q.Wake(j.Course)
}

// grade plays a job's next stage, and returns the report. A new submission has two stages: the
// visible cases, which the student waits for, and then all cases. A regrade has only the second.
func (q *Queue) grade(ctx context.Context, p *Progress) (store.Outcome, error) {
	rubric, err := q.Revision(ctx, p.job.Revision)
	if err != nil {
		return store.Outcome{}, err
	}
	files, err := q.files(ctx, p.job.Submission)
	if err != nil {
		return store.Outcome{}, err
	}
	q.update(p, func() { p.filesSum = files.Sum() })
	// If a stalled job has the same files, this one is now stalled too, and frees its place.
	q.Wake(p.job.Course)
	submission, err := grading.Describe(rubric.Assignment, files)
	if err != nil {
		report := grading.Refuse(rubric.Assignment, err.Error())
		return store.Outcome{State: store.Graded, Report: report, Unreadable: true}, nil
	}
	a := rubric.Assignment
	options := grading.Options{Cores: matchesPerJob}
	state := store.Graded
	if stageOf(p.job) == visibleCases {
		options.Progress = func(done, total int) { q.update(p, func() { p.Done, p.Total = done, total }) }
		if visible := a.Visible(); len(visible.Cases) < len(a.Cases) {
			a = visible
			state = store.Visible
		}
	}
	report, err := rubric.grader.Grade(ctx, a, submission, options)
	report.Withheld = state == store.Visible
	return store.Outcome{State: state, Report: report}, err
}

func (q *Queue) files(ctx context.Context, submission uint32) (*bundle.Bundle, error) {
	s, err := q.Store.Submission(ctx, submission)
	if err != nil {
		return nil, err
	}
	archive, err := q.Store.Upload(ctx, s.Sum)
	if err != nil {
		return nil, err
	}
	return bundle.Open(archive)
}
