// Package marks works out marks. Only reports are stored: lateness, extensions,
// overrides and the choice of a submission are applied whenever a mark is read, so a
// change to any of them grades nothing again.
package marks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Which of a student's submissions counts.
const (
	Last = "last"
	Best = "best"
)

// Sheet is the work of a class, or of one student's team, on a revision of an assignment.
type Sheet struct {
	store.Assignment
	Revision uint32
	Rubric   *assignment.Assignment
	// Everyone is all the students, and Students those who have not been dropped. In a team assignment, their
	// profiles have the teams that they work in here.
	Everyone, Students []store.Member
	Submissions        []store.Submission // from the oldest
	Tournament         store.Ranking

	store      *store.Store
	teams      store.Teams
	allowances map[uint32]store.Allowance
	teamDue    map[string]time.Time
	byAuthor   map[uint32][]int
	byTeam     map[string][]int
}

// OfClass returns the sheet of a whole class.
func OfClass(
	ctx context.Context, db *store.Store, a store.Assignment, revision uint32, rubric *assignment.Assignment,
) (s *Sheet, err error) {
	s = &Sheet{Assignment: a, Revision: revision, Rubric: rubric, store: db}
	if s.Everyone, err = db.Members(ctx, a.Course); err != nil {
		return nil, err
	}
	if s.teams, err = db.Teams(ctx, a.ID); err != nil {
		return nil, err
	}
	if s.Submissions, err = db.Submissions(ctx, a.ID, revision); err != nil {
		return nil, err
	}
	return s, s.complete(ctx)
}

// OfStudent returns a sheet of the live revision that is true for one student.
func OfStudent(
	ctx context.Context, db *store.Store, a store.Assignment, rubric *assignment.Assignment, m store.Member,
) (s *Sheet, err error) {
	s = &Sheet{Assignment: a, Revision: a.Live, Rubric: rubric, store: db}
	if s.Everyone, s.teams, err = db.Teammates(ctx, a.ID, m); err != nil {
		return nil, err
	}
	if s.Submissions, err = db.SubmissionsOf(ctx, a.ID, m.ID, s.TeamOf(m)); err != nil {
		return nil, err
	}
	return s, s.complete(ctx)
}

// complete loads what both kinds of sheet need.
func (s *Sheet) complete(ctx context.Context) (err error) {
	s.Everyone = slices.DeleteFunc(s.Everyone, func(m store.Member) bool { return m.Role != string(access.Student) })
	if s.allowances, err = s.store.Allowances(ctx, s.ID); err != nil {
		return err
	}
	s.index()
	if s.Rubric.Tournament != nil {
		s.Tournament, err = s.store.Ranking(ctx, s.Revision, store.ClassTournament)
	}
	return err
}

// index works out all that follows from the teams.
func (s *Sheet) index() {
	s.Students = nil
	s.teamDue = map[string]time.Time{}
	for i, m := range s.Everyone {
		s.Everyone[i] = s.InTeam(m)
		if !m.Dropped {
			s.Students = append(s.Students, s.Everyone[i])
		}
		// A team keeps the extension of a member who has been dropped.
		team, due := s.TeamOf(m), s.allowances[m.ID].Due
		if team != "" && due.After(s.teamDue[team]) {
			s.teamDue[team] = due
		}
	}
	s.byAuthor = map[uint32][]int{}
	s.byTeam = map[string][]int{}
	for i, sub := range s.Submissions {
		s.byAuthor[sub.Author] = append(s.byAuthor[sub.Author], i)
		if sub.Team != "" {
			s.byTeam[sub.Team] = append(s.byTeam[sub.Team], i)
		}
	}
}

// Work returns a student's submissions and their team's, from the oldest.
func (s *Sheet) Work(m store.Member) (work []store.Submission) {
	own := slices.Concat(s.byAuthor[m.ID], s.byTeam[s.TeamOf(m)])
	slices.Sort(own)
	for _, i := range slices.Compact(own) {
		work = append(work, s.Submissions[i])
	}
	return work
}

// DueFor returns a student's due time. An extension for one of a team is for all of it,
// and none makes the time earlier.
func (s *Sheet) DueFor(m store.Member) time.Time {
	return slices.MaxFunc([]time.Time{s.Due, s.allowances[m.ID].Due, s.teamDue[s.TeamOf(m)]}, time.Time.Compare)
}

// ClosesFor returns when a student can submit no more, or the zero time for never.
func (s *Sheet) ClosesFor(m store.Member) time.Time {
	if due := s.DueFor(m); !s.Closes.IsZero() && due.After(s.Closes) {
		return due
	}
	return s.Closes
}

// Lateness returns how late a submission is for a student, in whole seconds.
func (s *Sheet) Lateness(m store.Member, sub store.Submission) time.Duration {
	return max(0, sub.ReceivedAt.Sub(s.DueFor(m)).Truncate(time.Second))
}

// Counted returns the submission that counts for a student, if they have any.
func (s *Sheet) Counted(m store.Member) (store.Submission, bool) {
	work := s.Work(m)
	if len(work) == 0 {
		return store.Submission{}, false
	}
	slices.Reverse(work)
	if s.Counts == Last {
		return work[0], true
	}
	return s.best(m, work), true
}

// best returns the submission that is worth most after the late penalty, and of equals the newest.
// The best is not known until all are graded, so until then it returns one that is not.
//
// It passes over submissions that can earn no mark, unless there are no others.
func (s *Sheet) best(m store.Member, newestFirst []store.Submission) store.Submission {
	candidates := slices.DeleteFunc(slices.Clone(newestFirst), func(sub store.Submission) bool {
		return sub.IsDropped() || sub.Unreadable
	})
	if len(candidates) == 0 {
		return newestFirst[0]
	}
	for _, sub := range candidates {
		if sub.State != store.Graded {
			return sub
		}
	}
	worth := func(sub store.Submission) float64 {
		return sub.Score * (100 - s.Rubric.Late.Percent(s.Lateness(m, sub)))
	}
	return slices.MaxFunc(candidates, func(a, b store.Submission) int { return cmp.Compare(worth(a), worth(b)) })
}

// Report returns a submission's whole report so far, or nil. It has the student's lateness. If the submission counts
// for them, it also has the class tournament and the given overrides.
func (s *Sheet) Report(
	ctx context.Context, m store.Member, sub store.Submission, overrides []grading.Adjustment,
) (*grading.Report, error) {
	stored, err := s.store.Report(ctx, sub)
	if stored == nil || err != nil {
		return nil, err
	}
	in := mark.Inputs{Report: stored, Late: s.Lateness(m, sub)}
	if counted, _ := s.Counted(m); counted.ID == sub.ID && sub.State == store.Graded {
		in.Tournament, in.Overrides = s.tournamentCase(sub), overrides
	}
	return new(mark.Compute(s.Rubric, in).Report), nil
}

// Overrides returns the mark that the staff have set for a student, if any.
func (s *Sheet) Overrides(m store.Member) []grading.Adjustment {
	allowed := s.allowances[m.ID]
	if allowed.Score == nil {
		return nil
	}
	return []grading.Adjustment{{Kind: grading.Set, Value: *allowed.Score, Reason: allowed.Reason}}
}

// Party returns what a student shares with those whose work is theirs too.
func (s *Sheet) Party(m store.Member) string {
	if team := s.TeamOf(m); team != "" {
		return "team " + team
	}
	return fmt.Sprint("student ", m.ID)
}
