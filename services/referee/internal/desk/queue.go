package desk

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/services/internal/bundle"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/remote"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// maxJobs is how many submissions are graded at once, each with matchesPerJob on the
	// workers' queue. Half the places are kept for visible cases, which someone waits for.
	maxJobs       = 16
	matchesPerJob = 4
	// maxStalled bounds the jobs that give up their place, as no worker can play them.
	// A party may have one such, so that it can send its agent in another language.
	maxStalled = 64

	// storeRest is the wait after the store has failed.
	storeRest = time.Second
)

// slot names a mark.
type slot struct{ submission, revision uint32 }

func slotOf(j store.Job) slot { return slot{j.Submission, j.Revision} }

// party is a student, or a team.
type party struct {
	course, author uint32
	team           string
}

func partyOf(j store.Job) party {
	if j.Team != "" {
		return party{course: j.Course, team: j.Team}
	}
	return party{course: j.Course, author: j.Author}
}

// urgency is 0 for visible cases, 1 for hidden ones and 2 for a regrade.
func urgency(j store.Job) int {
	switch {
	case j.Regrade:
		return 2
	case j.State == store.Visible:
		return 1
	}
	return 0
}

// Progress is how far a job has got.
type Progress struct {
	Done, Total int
	// Stalled, if set, is why no worker plays its matches.
	Stalled string

	job store.Job
}

// Progress returns how far a submission's grading has got, and whether it has begun.
func (d *Desk) Progress(s store.Submission) (Progress, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p := d.running[slot{s.ID, s.Revision}]; p != nil {
		return *p, true
	}
	return Progress{}, false
}

// turns shares the places out. A party has one for visible cases and one for the rest,
// and those who have waited longest since their last turn go first.
type turns struct {
	last  map[party]int
	count int
}

// choose returns the jobs to begin, of those that are waiting, beside those that run.
func (t *turns) choose(waiting []store.Job, running []Progress) (chosen []store.Job) {
	type lane struct {
		party
		urgent bool
	}
	begun, busy, stalled := map[slot]bool{}, map[lane]bool{}, map[party]bool{}
	places, background := 0, 0
	take := func(j store.Job) {
		busy[lane{partyOf(j), urgency(j) == 0}] = true
		places, background = places+1, background+min(1, urgency(j))
	}
	for _, p := range running {
		if begun[slotOf(p.job)] = true; p.Stalled == "" || stalled[partyOf(p.job)] {
			take(p.job)
		} else {
			stalled[partyOf(p.job)] = true
		}
	}
	slices.SortStableFunc(waiting, func(a, b store.Job) int {
		return cmp.Or(urgency(a)-urgency(b), t.last[partyOf(a)]-t.last[partyOf(b)])
	})
	for _, j := range waiting {
		urgent := urgency(j) == 0
		if places >= maxJobs || len(running)+len(chosen) >= maxJobs+maxStalled || !urgent && background >= maxJobs/2 {
			break
		}
		if !begun[slotOf(j)] && !busy[lane{partyOf(j), urgent}] {
			take(j)
			t.count++
			t.last[partyOf(j)], chosen = t.count, append(chosen, j)
		}
	}
	return chosen
}

// gradeAll begins jobs, as part of work, until ctx ends.
func (d *Desk) gradeAll(ctx context.Context, work *sync.WaitGroup) {
	order := turns{last: map[party]int{}}
	for ctx.Err() == nil {
		// In this order, a job that ends meanwhile is not begun again.
		running := d.snapshot()
		waiting, err := d.Store.Jobs(ctx)
		if err != nil {
			d.stumble(ctx, err)
			continue
		}
		for _, j := range order.choose(waiting, running) {
			progress := &Progress{job: j}
			d.update(progress, func() { d.running[slotOf(j)] = progress })
			work.Go(func() { d.work(ctx, progress) })
		}
		select {
		case <-d.queued:
		case <-ctx.Done():
		}
	}
}

func (d *Desk) snapshot() (running []Progress) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, p := range d.running {
		running = append(running, *p)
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
	state, report, err := d.grade(context.WithValue(ctx, progressKey{}, p), p)
	if err == nil {
		err = d.Store.SaveReport(ctx, j, state, report)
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
func (d *Desk) grade(ctx context.Context, p *Progress) (state string, report grading.Report, err error) {
	rubric, err := d.Rubric(ctx, p.job.Revision)
	if err != nil {
		return "", report, err
	}
	files, err := d.files(ctx, p.job.Submission)
	if err != nil {
		return "", report, err
	}
	submission, err := grading.Describe(rubric.Assignment, files)
	if err != nil {
		return store.Graded, grading.Refuse(rubric.Assignment, err.Error()), nil
	}
	a, options := rubric.Assignment, grading.Options{Cores: matchesPerJob}
	if state = store.Graded; urgency(p.job) == 0 {
		options.Progress = func(done, total int) { d.update(p, func() { p.Done, p.Total = done, total }) }
		if visible := a.Visible(); len(visible.Cases) < len(a.Cases) {
			a, state = visible, store.Visible
		}
	}
	report, err = rubric.grader.Grade(ctx, a, submission, options)
	report.Withheld = state == store.Visible
	return state, report, err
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
