package desk

import (
	"context"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/remote"
	"github.com/palestra-arena/palestra/services/referee/internal/register"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	matchesPerRanking = 8
	// leastRest is between two looks at the courses, and mostRest is how long a due time
	// may pass unseen.
	leastRest = 500 * time.Millisecond
	mostRest  = 30 * time.Second
)

// rankAll plays class tournaments and ladders as they fall out of date, until ctx ends.
func (d *Desk) rankAll(ctx context.Context) {
	var lastLook time.Time
	for ctx.Err() == nil {
		began := d.Now()
		if err := d.rankCourses(ctx, lastLook); err != nil {
			lastLook = time.Time{}
			d.stumble(ctx, err)
			continue
		}
		lastLook = began
		rest(ctx, min(mostRest, max(leastRest, d.Now().Sub(began))))
		select {
		case <-d.changed:
		case <-time.After(mostRest):
		case <-ctx.Done():
		}
	}
}

func (d *Desk) rankCourses(ctx context.Context, lastLook time.Time) error {
	d.mu.Lock()
	changed := d.unranked
	d.unranked = map[uint32]bool{}
	d.mu.Unlock()
	courses, err := d.Store.Courses(ctx)
	if err != nil {
		return err
	}
	jobs, err := d.Store.Jobs(ctx)
	if err != nil {
		return err
	}
	for _, course := range courses {
		assignments, err := d.Store.Assignments(ctx, course.ID)
		if err != nil {
			return err
		}
		for _, a := range assignments {
			fellDue := a.Due.After(lastLook) && !a.Due.After(d.Now())
			// The end of a job is a change, so an assignment that has one is seen again.
			busy := slices.ContainsFunc(jobs, func(j store.Job) bool { return j.Assignment == a.ID })
			if !busy && (changed[course.ID] || fellDue || lastLook.IsZero()) {
				if err := d.rankAssignment(ctx, a); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (d *Desk) rankAssignment(ctx context.Context, a store.Assignment) error {
	for _, revision := range []uint32{a.Live, a.Draft} {
		if revision == 0 {
			continue
		}
		rubric, err := d.Rubric(ctx, revision)
		if err != nil {
			return err
		}
		sheet, err := register.OfClass(ctx, d.Store, a, revision, rubric.Assignment)
		if err != nil {
			return err
		}
		if contenders := sheet.Contenders(d.Now()); contenders != nil {
			if err := d.rank(ctx, rubric, revision, store.ClassTournament, rubric.Tournament, contenders); err != nil {
				return err
			}
		}
		if revision == a.Live && a.Leaderboard {
			if err := d.climb(ctx, rubric, sheet); err != nil {
				return err
			}
		}
	}
	return nil
}

// climb plays the ladder, if there is one and it is among other submissions than last time.
func (d *Desk) climb(ctx context.Context, rubric *Rubric, sheet *register.Sheet) error {
	ladder, climbers := rubric.Ladder(), sheet.Climbers()
	if ladder == nil {
		return nil
	}
	last, err := d.Store.Ranking(ctx, sheet.Revision, store.Ladder)
	isNew := func(s store.Submission) bool { _, in := last.Cases[s.ID]; return !in }
	if err != nil || len(climbers) == len(last.Cases) && !slices.ContainsFunc(climbers, isNew) {
		return err
	}
	return d.rank(ctx, rubric, sheet.Revision, store.Ladder, ladder, climbers)
}

func (d *Desk) rank(ctx context.Context, rubric *Rubric, revision uint32, kind string, t *assignment.Tournament, entrants []store.Submission) error {
	agents := make([]string, len(entrants))
	for i, s := range entrants {
		agents[i] = "files:" + s.Sum
	}
	cases, err := rubric.ranker.Rank(ctx, t, agents, grading.Options{Cores: matchesPerRanking})
	ranking := store.Ranking{Cases: map[uint32]grading.Case{}}
	if err != nil && ctx.Err() == nil {
		d.Log.Warn("a ranking could not be played", "kind", kind, "error", err)
		ranking.Cause = remote.Plain(err)
	}
	for i, c := range cases {
		ranking.Cases[entrants[i].ID] = c
	}
	return d.Store.SaveRanking(ctx, revision, kind, ranking) // which fails if ctx has ended
}
