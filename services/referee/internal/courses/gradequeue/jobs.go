package gradequeue

import (
	"context"
	"time"

	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// storeRest is the wait after the store has failed.
const storeRest = time.Second

// Progress is how far a job has got.
type Progress struct {
	Done, Total int
	// Stalled, if set, is why no worker plays its matches.
	Stalled string

	job   store.Job
	files string // their hash, once they have been read
}

// Progress returns how far a submission's grading has got, and whether it has begun.
func (d *Desk) Progress(s store.Submission) (Progress, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p := d.running[slot{s.ID, s.Revision}]; p != nil {
		return d.current(p), true
	}
	return Progress{}, false
}

// current returns a copy of a job's progress. Jobs with the same files share their
// matches, so if one is stalled they all are. The caller holds mu.
func (d *Desk) current(p *Progress) Progress {
	copied := *p
	for _, other := range d.running {
		shared := p.files != "" && other.files == p.files && other.job.Revision == p.job.Revision
		if shared && copied.Stalled == "" {
			copied.Stalled = other.Stalled
		}
	}
	return copied
}

// gradeAll begins jobs until ctx ends.
func (d *Desk) gradeAll(ctx context.Context) {
	order := &turns{last: map[party]int{}}
	for ctx.Err() == nil {
		if err := d.startJobs(ctx, order); err != nil {
			d.stumble(ctx, err)
			continue
		}
		select {
		case <-d.queued:
		case <-ctx.Done():
		}
	}
}

func (d *Desk) startJobs(ctx context.Context, order *turns) error {
	d.starting.Lock()
	defer d.starting.Unlock()
	// In this order, a job that ends meanwhile is not begun again.
	running := d.snapshot()
	waiting, err := d.Store.Jobs(ctx)
	if err != nil {
		return err
	}
	for _, j := range order.choose(waiting, running) {
		progress := &Progress{job: j}
		d.update(progress, func() { d.running[slotOf(j)] = progress })
		d.start(ctx, Scope{j.Course, j.Assignment, j.Submission}, func(ctx context.Context) { d.work(ctx, progress) })
	}
	return nil
}

func (d *Desk) snapshot() (running []Progress) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, p := range d.running {
		running = append(running, d.current(p))
	}
	return running
}

// update changes a job's progress, and tells its watchers.
func (d *Desk) update(p *Progress, change func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change()
	d.tell(p.job.Submission)
}

// stumble logs a failure of the store, and waits for it to pass.
func (d *Desk) stumble(ctx context.Context, err error) {
	if ctx.Err() == nil {
		d.Log.Error("grading waits for the storage", "error", err)
		rest(ctx, storeRest)
	}
}

func rest(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

func (d *Desk) work(ctx context.Context, p *Progress) {
	j := p.job
	ctx = withStallReport(ctx, func(reason string) {
		d.update(p, func() { p.Stalled = reason })
		if reason != "" { // Other jobs and the rankings need not wait for this one.
			d.Wake(j.Course)
		}
	})
	outcome, err := d.grade(ctx, p)
	if err == nil {
		err = d.Store.SaveOutcome(ctx, j, outcome)
	} else if ctx.Err() == nil {
		d.Log.Warn("a submission could not be graded", "submission", j.Submission, "error", err)
		err = d.Store.FailJob(ctx, j, remote.Plain(err))
	}
	if err != nil {
		d.stumble(ctx, err)
	}
	d.update(p, func() { delete(d.running, slotOf(j)) })
	d.Wake(j.Course)
}

// grade does a job's next stage: its visible cases, or else all of them.
func (d *Desk) grade(ctx context.Context, p *Progress) (store.Outcome, error) {
	rubric, err := d.Rubric(ctx, p.job.Revision)
	if err != nil {
		return store.Outcome{}, err
	}
	files, err := d.files(ctx, p.job.Submission)
	if err != nil {
		return store.Outcome{}, err
	}
	d.update(p, func() { p.files = files.Sum() })
	d.Wake(p.job.Course) // It is stalled from now on if a job with the same files is.
	submission, err := grading.Describe(rubric.Assignment, files)
	if err != nil {
		report := grading.Refuse(rubric.Assignment, err.Error())
		return store.Outcome{State: store.Graded, Report: report, Unreadable: true}, nil
	}
	a, options := rubric.Assignment, grading.Options{Cores: matchesPerJob}
	state := store.Graded
	if urgency(p.job) == 0 {
		options.Progress = func(done, total int) { d.update(p, func() { p.Done, p.Total = done, total }) }
		if visible := a.Visible(); len(visible.Cases) < len(a.Cases) {
			a, state = visible, store.Visible
		}
	}
	report, err := rubric.grader.Grade(ctx, a, submission, options)
	report.Withheld = state == store.Visible
	return store.Outcome{State: state, Report: report}, err
}

func (d *Desk) files(ctx context.Context, submission uint32) (*bundle.Bundle, error) {
	s, err := d.Store.Submission(ctx, submission)
	if err != nil {
		return nil, err
	}
	archive, err := d.Store.Upload(ctx, s.Sum)
	if err != nil {
		return nil, err
	}
	return bundle.Open(archive)
}
