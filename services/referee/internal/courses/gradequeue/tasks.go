package gradequeue

import (
	"context"
	"maps"
	"slices"
)

// Scope is a part of the desk's work: a course's, an assignment's or a submission's. The
// fields that follow the last one that is set mean "any". A submission's scope includes
// its assignment's rankings, since it may be in them.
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

// start runs a task until it returns. The caller holds d.starting.
func (d *Desk) start(ctx context.Context, scope Scope, run func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	t := &task{scope: scope, cancel: cancel, done: make(chan struct{})}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tasks[t] = true
	go func() {
		defer close(t.done)
		defer cancel()
		run(ctx)
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.tasks, t)
	}()
}

// stop cancels some of the tasks, and waits for them to end.
func (d *Desk) stop(chosen func(*task) bool) {
	d.mu.Lock()
	tasks := slices.Collect(maps.Keys(d.tasks))
	d.mu.Unlock()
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
func (d *Desk) Pause(scope Scope, change func() error) error {
	d.starting.Lock()
	defer d.starting.Unlock()
	defer d.Wake(scope.Course)
	d.stop(func(t *task) bool { return scope.overlaps(t.scope) })
	err := change()

	d.loading.Lock()
	maps.DeleteFunc(d.rubrics, func(_ uint32, r *Rubric) bool { return r.ResultSet.Assignment == scope.Assignment })
	d.loading.Unlock()

	d.mu.Lock()
	defer d.mu.Unlock()
	for submission := range d.watchers {
		d.tell(submission)
	}
	return err
}
