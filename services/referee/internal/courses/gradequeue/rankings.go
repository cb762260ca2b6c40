package gradequeue

import (
	"context"
	"fmt"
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
	// minScanInterval and maxScanInterval bound the time between two scans at the courses.
	minScanInterval = 500 * time.Millisecond
	maxScanInterval = 30 * time.Second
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

// RankingStalled returns why no worker can play a class tournament or a ladder. It is empty
// if one can.
func (q *Queue) RankingStalled(revision uint32, kind string) string {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.rankings[ranking{revision, kind}]
}

// scan is what one pass over the courses leaves for the next pass. After the zero scan, every
// ranking is checked.
type scan struct {
	at   time.Time
	next time.Time // when to scan again if nothing changes
	// postponed has the rankings that may be out of date, and could not be started.
	postponed map[ranking]bool
}

// rankAll plays class tournaments and ladders as they fall out of date, until ctx ends.
func (q *Queue) rankAll(ctx context.Context) {
	var last scan
	for ctx.Err() == nil {
		var err error
		if last, err = q.startRankings(ctx, last); err != nil {
			q.logAndBackOff(ctx, err)
			continue
		}
		sleep(ctx, minScanInterval)
		select {
		case <-q.changed:
		case <-time.After(last.next.Sub(q.Now())):
		case <-ctx.Done():
		}
	}
}

// startRankings starts a task for each ranking that may have fallen out of date since the
// last scan. One that is being played, or whose assignment is being graded, is postponed.
func (q *Queue) startRankings(ctx context.Context, last scan) (scan, error) {
	q.starting.Lock()
	defer q.starting.Unlock()
	q.mu.Lock()
	changed := q.changedCourses
	q.changedCourses = map[uint32]bool{}
	q.mu.Unlock()

	now := q.Now()
	assignments, err := q.assignments(ctx)
	if err != nil {
		return scan{}, err
	}
	jobs, err := q.Store.Jobs(ctx)
	if err != nil {
		return scan{}, err
	}
	busy := stillGrading(jobs, q.snapshot())
	this := scan{at: now, next: now.Add(maxScanInterval), postponed: map[ranking]bool{}}
	for _, a := range assignments {
		if a.Due.After(now) && a.Due.Before(this.next) {
			this.next = a.Due
		}
		fellDue := a.Due.After(last.at) && !a.Due.After(now)
		for _, r := range rankingsOf(a) {
			mayBeStale := last.at.IsZero() || changed[a.Course] || fellDue || last.postponed[r]
			if !mayBeStale {
				continue
			}
			if busy[a.ID] || q.isPlaying(r) {
				this.postponed[r] = true
				continue
			}
			q.startRanking(ctx, a, r)
		}
	}
	return this, nil
}

// assignments returns the assignments of all the courses.
func (q *Queue) assignments(ctx context.Context) (all []store.Assignment, err error) {
	courses, err := q.Store.Courses(ctx)
	if err != nil {
		return nil, err
	}
	for _, course := range courses {
		assignments, err := q.Store.Assignments(ctx, course.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, assignments...)
	}
	return all, nil
}

func (q *Queue) isPlaying(r ranking) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	_, playing := q.rankings[r]
	return playing
}

// startRanking starts the task of a ranking. The caller holds q.starting.
func (q *Queue) startRanking(ctx context.Context, a store.Assignment, r ranking) {
	setStall := func(reason string) {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.rankings[r] = reason
	}
	setStall("")
	q.start(withStallReport(ctx, setStall), Scope{Course: a.Course, Assignment: a.ID}, func(ctx context.Context) {
		if err := q.refresh(ctx, a, r); err != nil {
			q.logAndBackOff(ctx, err)
			q.Wake(a.Course)
		}
		q.mu.Lock()
		defer q.mu.Unlock()
		delete(q.rankings, r)
		signal(q.changed) // It may have been postponed meanwhile.
	})
}

// refresh plays a ranking if it is out of date.
func (q *Queue) refresh(ctx context.Context, a store.Assignment, r ranking) error {
	rubric, err := q.Revision(ctx, r.revision)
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
	class, err := marks.OfClass(ctx, q.Store, a, r.revision, rubric.Assignment)
	if err != nil {
		return err
	}
	if r.kind == store.Ladder {
		return q.playLadder(ctx, rubric, format, class)
	}
	if entrants := class.TournamentEntrants(q.Now()); entrants != nil {
		return q.rank(ctx, rubric, r, format, entrants)
	}
	return nil
}

// playLadder plays the ladder if its entrants have changed. It then waits for as long as it
// played, so that a ladder that keeps changing leaves the workers time for other matches.
func (q *Queue) playLadder(
	ctx context.Context,
	rubric *LoadedRevision,
	ladder *assignment.Tournament,
	class *marks.Class,
) error {
	last, err := q.Store.Ranking(ctx, class.Revision, store.Ladder)
	if err != nil {
		return err
	}
	isNew := func(s store.Submission) bool {
		_, ranked := last.Cases[s.ID]
		return !ranked
	}
	entrants := class.LadderEntrants()
	if len(entrants) == len(last.Cases) && !slices.ContainsFunc(entrants, isNew) {
		return nil
	}
	began := q.Now()
	err = q.rank(ctx, rubric, ranking{class.Revision, store.Ladder}, ladder, entrants)
	sleep(ctx, min(maxScanInterval, q.Now().Sub(began)))
	return err
}

// rank plays a tournament among submissions, and stores how each did.
func (q *Queue) rank(
	ctx context.Context, rubric *LoadedRevision, r ranking, t *assignment.Tournament, entrants []store.Submission,
) error {
	var agents, names []string
	for _, s := range entrants {
		agents = append(agents, "files:"+s.Sum)
		names = append(names, fmt.Sprint("submission ", s.ID))
	}
	cases, err := rubric.ranker.Rank(ctx, t, agents, grading.Options{Cores: matchesPerRanking, Names: names})
	outcome := store.Ranking{Cases: map[uint32]grading.Case{}}
	if err != nil && ctx.Err() == nil {
		q.Log.Warn("a ranking could not be played", "kind", r.kind, "error", err)
		outcome.Cause = remote.Plain(err)
	}
	for i, c := range cases {
		outcome.Cases[entrants[i].ID] = c
	}
	// If ctx has ended, this fails, so an interrupted ranking is never stored.
	return q.Store.SaveRanking(ctx, r.revision, r.kind, outcome)
}
