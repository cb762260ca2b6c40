package gradequeue

import (
	"context"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	matchesPerRanking = 8
	// leastRest and mostRest bound the time between two looks at the courses.
	leastRest = 500 * time.Millisecond
	mostRest  = 30 * time.Second
)

// ranking names a class tournament or a ladder. Each is played by a task of its own.
type ranking struct {
	revision uint32
	kind     string
}

func rankingsOf(a store.Assignment) []ranking {
	rankings := []ranking{{a.Live, store.ClassTournament}}
	if a.Leaderboard {
		rankings = append(rankings, ranking{a.Live, store.Ladder})
	}
	if a.Draft != 0 {
		rankings = append(rankings, ranking{a.Draft, store.ClassTournament})
	}
	return rankings
}

// RankingStalled returns why no worker plays a revision's ranking of a kind, if none does.
func (d *Desk) RankingStalled(revision uint32, kind string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rankings[ranking{revision, kind}]
}

// look is what one look at the courses leaves for the next. After the zero look, every
// ranking is checked.
type look struct {
	at        time.Time
	next      time.Time        // when to look again if nothing changes
	postponed map[ranking]bool // that may be out of date, and could not be started
}

// rankAll plays class tournaments and ladders as they fall out of date, until ctx ends.
func (d *Desk) rankAll(ctx context.Context) {
	var last look
	for ctx.Err() == nil {
		var err error
		if last, err = d.startRankings(ctx, last); err != nil {
			d.stumble(ctx, err)
			continue
		}
		rest(ctx, leastRest)
		select {
		case <-d.changed:
		case <-time.After(last.next.Sub(d.Now())):
		case <-ctx.Done():
		}
	}
}

// startRankings starts a task for each ranking that may have fallen out of date since the
// last look. One that is being played, or whose assignment is being graded, is postponed.
func (d *Desk) startRankings(ctx context.Context, last look) (look, error) {
	d.starting.Lock()
	defer d.starting.Unlock()
	d.mu.Lock()
	changed := d.unranked
	d.unranked = map[uint32]bool{}
	d.mu.Unlock()

	now := d.Now()
	assignments, err := d.assignments(ctx)
	if err != nil {
		return look{}, err
	}
	jobs, err := d.Store.Jobs(ctx)
	if err != nil {
		return look{}, err
	}
	busy := stillGrading(jobs, d.snapshot())
	this := look{at: now, next: now.Add(mostRest), postponed: map[ranking]bool{}}
	for _, a := range assignments {
		if a.Due.After(now) && a.Due.Before(this.next) {
			this.next = a.Due
		}
		fellDue := a.Due.After(last.at) && !a.Due.After(now)
		for _, r := range rankingsOf(a) {
			if last.at.IsZero() || changed[a.Course] || fellDue || last.postponed[r] {
				this.postponed[r] = busy[a.ID] || !d.startRanking(ctx, a, r)
			}
		}
	}
	return this, nil
}

// assignments returns the assignments of all the courses.
func (d *Desk) assignments(ctx context.Context) (all []store.Assignment, err error) {
	courses, err := d.Store.Courses(ctx)
	if err != nil {
		return nil, err
	}
	for _, course := range courses {
		assignments, err := d.Store.Assignments(ctx, course.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, assignments...)
	}
	return all, nil
}

// startRanking starts the task of a ranking, and returns false if it has one already.
func (d *Desk) startRanking(ctx context.Context, a store.Assignment, r ranking) bool {
	d.mu.Lock()
	_, playing := d.rankings[r]
	d.mu.Unlock()
	if playing {
		return false
	}
	setStall := func(reason string) {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.rankings[r] = reason
	}
	setStall("")
	d.start(withStallReport(ctx, setStall), Scope{Course: a.Course, Assignment: a.ID}, func(ctx context.Context) {
		if err := d.refresh(ctx, a, r); err != nil {
			d.stumble(ctx, err)
			d.Wake(a.Course)
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.rankings, r)
		signal(d.changed) // It may have been postponed meanwhile.
	})
	return true
}

// refresh plays a ranking if it is out of date.
func (d *Desk) refresh(ctx context.Context, a store.Assignment, r ranking) error {
	rubric, err := d.Rubric(ctx, r.revision)
	if err != nil {
		return err
	}
	format := rubric.Tournament
	if r.kind == store.Ladder {
		format = rubric.Ladder()
	}
	if format == nil {
		return nil
	}
	sheet, err := marks.OfClass(ctx, d.Store, a, r.revision, rubric.Assignment)
	if err != nil {
		return err
	}
	if r.kind == store.Ladder {
		return d.climb(ctx, rubric, format, sheet)
	}
	if contenders := sheet.Contenders(d.Now()); contenders != nil {
		return d.rank(ctx, rubric, r, format, contenders)
	}
	return nil
}

// climb plays the ladder, if it is among other submissions than last time. It then rests
// for as long as it played, so that a ladder that keeps changing leaves the workers some time.
func (d *Desk) climb(ctx context.Context, rubric *Rubric, ladder *assignment.Tournament, sheet *marks.Sheet) error {
	last, err := d.Store.Ranking(ctx, sheet.Revision, store.Ladder)
	if err != nil {
		return err
	}
	isNew := func(s store.Submission) bool {
		_, ranked := last.Cases[s.ID]
		return !ranked
	}
	climbers := sheet.Climbers()
	if len(climbers) == len(last.Cases) && !slices.ContainsFunc(climbers, isNew) {
		return nil
	}
	began := d.Now()
	err = d.rank(ctx, rubric, ranking{sheet.Revision, store.Ladder}, ladder, climbers)
	rest(ctx, min(mostRest, d.Now().Sub(began)))
	return err
}

func (d *Desk) rank(
	ctx context.Context, rubric *Rubric, r ranking, t *assignment.Tournament, entrants []store.Submission,
) error {
	agents := make([]string, len(entrants))
	for i, s := range entrants {
		agents[i] = "files:" + s.Sum
	}
	cases, err := rubric.ranker.Rank(ctx, t, agents, grading.Options{Cores: matchesPerRanking})
	outcome := store.Ranking{Cases: map[uint32]grading.Case{}}
	if err != nil && ctx.Err() == nil {
		d.Log.Warn("a ranking could not be played", "kind", r.kind, "error", err)
		outcome.Cause = remote.Plain(err)
	}
	for i, c := range cases {
		outcome.Cases[entrants[i].ID] = c
	}
	return d.Store.SaveRanking(ctx, r.revision, r.kind, outcome) // which fails if ctx has ended
}
