package gradequeue

import (
	"context"
	"maps"
	"slices"
)

// Scope is a part of the queue's work: a course's, an assignment's or a submission's. A zero
// Assignment or Submission means any. A submission's scope includes its assignment's rankings,
// since it may be in them.
type Scope struct{ Course, Assignment, Submission uint32 }

func (s Scope) overlaps(other Scope) bool {
	same := func(a, b uint32) bool { return a == b || a == 0 || b == 0 }
	return s.Course == other.Course && same(s.Assignment, other.Assignment) && same(s.Submission, other.Submission)
}

// task is a goroutine that grades a submission or plays a ranking.
type task struct {
	scope  Scope
	cancel context.CancelFunc
	done   chan struct{}
}

// start runs a task in a new goroutine. The caller holds q.starting.
func (q *Queue) start(ctx context.Context, scope Scope, run func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	t := &task{scope: scope, cancel: cancel, done: make(chan struct{})}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.tasks[t] = true
	go func() {
		defer close(t.done)
		defer cancel()
		run(ctx)
		q.mu.Lock()
		defer q.mu.Unlock()
		delete(q.tasks, t)
	}()
}

// stop cancels some of the tasks, and waits for them to end.
func (q *Queue) stop(chosen func(*task) bool) {
	q.mu.Lock()
	tasks := slices.Collect(maps.Keys(q.tasks))
	q.mu.Unlock()
	tasks = slices.DeleteFunc(tasks, func(t *task) bool { return !chosen(t) })
	for _, t := range tasks {
		t.cancel()
	}
	for _, t := range tasks {
		<-t.done
	}
}

// Pause makes a change that removes revisions, submissions or jobs, while nothing in a
// scope is being graded or ranked. That work then goes on from its stored results. The
// matches of all other work are left to play.
func (q *Queue) Pause(scope Scope, change func() error) error {
	q.starting.Lock()
	defer q.starting.Unlock()
	defer q.Wake(scope.Course)
	q.stop(func(t *task) bool { return scope.overlaps(t.scope) })
	err := change()

	q.loading.Lock()
	maps.DeleteFunc(
		q.rubrics,
		func(_ uint32, r *LoadedRevision) bool { return r.ResultSet.Assignment == scope.Assignment },
	)
	q.loading.Unlock()

	q.mu.Lock()
	defer q.mu.Unlock()
	for submission := range q.watchers {
		q.notifyWatchers(submission)
	}
	return err
}
