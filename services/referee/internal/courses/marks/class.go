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

// Class is the students of a course with their submissions, as one revision of an assignment
// grades them. Its method Mark returns a student's mark.
type Class struct {
	store.Assignment // its stored terms, such as the due time
	Revision         uint32
	Rubric           *assignment.Assignment // its files, parsed
	// Everyone is all the students, and Students those who have not been dropped. In a team assignment, their
	// profiles have the teams that they work in here.
	Everyone, Students []store.Member
	Submissions        []store.Submission // from the oldest
	Tournament         store.Ranking

	store      *store.Store
	teams      store.Teams
	allowances map[uint32]store.Allowance
	teamDue    map[string]time.Time // the latest extension of any member
	// byAuthor and byTeam hold indexes into Submissions.
	byAuthor map[uint32][]int
	byTeam   map[string][]int
}

// OfClass loads a whole class.
func OfClass(
	ctx context.Context, db *store.Store, a store.Assignment, revision uint32, rubric *assignment.Assignment,
) (c *Class, err error) {
	c = &Class{Assignment: a, Revision: revision, Rubric: rubric, store: db}
	if c.Everyone, err = db.Members(ctx, a.Course); err != nil {
		return nil, err
	}
	if c.teams, err = db.Teams(ctx, a.ID); err != nil {
		return nil, err
	}
	if c.Submissions, err = db.Submissions(ctx, a.ID, revision); err != nil {
		return nil, err
	}
	return c, c.loadRest(ctx)
}

// OfStudent loads only one student and their team, at the live revision. It is quicker than
// OfClass, and its answers hold for that student alone.
func OfStudent(
	ctx context.Context, db *store.Store, a store.Assignment, rubric *assignment.Assignment, m store.Member,
) (c *Class, err error) {
	c = &Class{Assignment: a, Revision: a.Live, Rubric: rubric, store: db}
	if c.Everyone, c.teams, err = db.Teammates(ctx, a.ID, m); err != nil {
		return nil, err
	}
	if c.Submissions, err = db.SubmissionsOf(ctx, a.ID, m.ID, c.TeamOf(m)); err != nil {
		return nil, err
	}
	return c, c.loadRest(ctx)
}

// loadRest loads the extensions, the overrides and the class tournament.
func (c *Class) loadRest(ctx context.Context) (err error) {
	c.Everyone = slices.DeleteFunc(c.Everyone, func(m store.Member) bool { return m.Role != string(access.Student) })
	if c.allowances, err = c.store.Allowances(ctx, c.ID); err != nil {
		return err
	}
	c.index()
	if c.Rubric.Tournament != nil {
		c.Tournament, err = c.store.Ranking(ctx, c.Revision, store.ClassTournament)
	}
	return err
}

// index fills in the fields that depend on the teams.
func (c *Class) index() {
	c.Students = nil
	c.teamDue = map[string]time.Time{}
	for i, m := range c.Everyone {
		c.Everyone[i] = c.InTeam(m)
		if !m.Dropped {
			c.Students = append(c.Students, c.Everyone[i])
		}
		// A team keeps the extension of a member who has been dropped.
		team := c.TeamOf(m)
		due := c.allowances[m.ID].Due
		if team != "" && due.After(c.teamDue[team]) {
			c.teamDue[team] = due
		}
	}
	c.byAuthor = map[uint32][]int{}
	c.byTeam = map[string][]int{}
	for i, sub := range c.Submissions {
		c.byAuthor[sub.Author] = append(c.byAuthor[sub.Author], i)
		if sub.Team != "" {
			c.byTeam[sub.Team] = append(c.byTeam[sub.Team], i)
		}
	}
}

// Work returns a student's submissions and their team's, from the oldest.
func (c *Class) Work(m store.Member) (work []store.Submission) {
	own := slices.Concat(c.byAuthor[m.ID], c.byTeam[c.TeamOf(m)])
	slices.Sort(own)
	for _, i := range slices.Compact(own) {
		work = append(work, c.Submissions[i])
	}
	return work
}

// DueFor returns a student's due time. An extension for one of a team is for all of it,
// and none makes the time earlier.
func (c *Class) DueFor(m store.Member) time.Time {
	return slices.MaxFunc([]time.Time{c.Due, c.allowances[m.ID].Due, c.teamDue[c.TeamOf(m)]}, time.Time.Compare)
}

// ClosesFor returns when a student can submit no more, or the zero time for never.
func (c *Class) ClosesFor(m store.Member) time.Time {
	due := c.DueFor(m)
	if !c.Closes.IsZero() && due.After(c.Closes) {
		return due
	}
	return c.Closes
}

// Lateness returns how late a submission is for a student, in whole seconds.
func (c *Class) Lateness(m store.Member, sub store.Submission) time.Duration {
	return max(0, sub.ReceivedAt.Sub(c.DueFor(m)).Truncate(time.Second))
}

// Counted returns the submission that counts for a student, if they have any.
func (c *Class) Counted(m store.Member) (store.Submission, bool) {
	work := c.Work(m)
	if len(work) == 0 {
		return store.Submission{}, false
	}
	slices.Reverse(work)
	if c.Counts == Last {
		return work[0], true
	}
	return c.best(m, work), true
}

// best returns the submission that is worth most after the late penalty, and of equals the newest.
// The best is not known until all are graded, so until then it returns one that is not.
//
// It passes over submissions that can earn no mark, unless there are no others.
func (c *Class) best(m store.Member, newestFirst []store.Submission) store.Submission {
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
		return sub.Score * (100 - c.Rubric.Late.Percent(c.Lateness(m, sub)))
	}
	return slices.MaxFunc(candidates, func(a, b store.Submission) int { return cmp.Compare(worth(a), worth(b)) })
}

// Report returns a submission's whole report so far, or nil. It has the student's lateness. If the submission counts
// for them, it also has the class tournament and the given overrides.
func (c *Class) Report(
	ctx context.Context, m store.Member, sub store.Submission, overrides []grading.Adjustment,
) (*grading.Report, error) {
	stored, err := c.store.Report(ctx, sub)
	if stored == nil || err != nil {
		return nil, err
	}
	in := mark.Inputs{Report: stored, Late: c.Lateness(m, sub)}
	counted, _ := c.Counted(m)
	if counted.ID == sub.ID && sub.State == store.Graded {
		in.Tournament = c.tournamentCase(sub)
		in.Overrides = overrides
	}
	return new(mark.Compute(c.Rubric, in).Report), nil
}

// Overrides returns the mark that the staff have set for a student, if any.
func (c *Class) Overrides(m store.Member) []grading.Adjustment {
	allowed := c.allowances[m.ID]
	if allowed.Score == nil {
		return nil
	}
	return []grading.Adjustment{{Kind: grading.Set, Value: *allowed.Score, Reason: allowed.Reason}}
}

// Submitter returns a key that is equal for the students who share their submissions.
func (c *Class) Submitter(m store.Member) string {
	if team := c.TeamOf(m); team != "" {
		return "team " + team
	}
	return fmt.Sprint("student ", m.ID)
}
