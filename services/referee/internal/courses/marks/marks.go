package marks

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Mark is a student's row of the gradebook, and what is behind it.
type Mark struct {
	gradebook.Row
	// Counted is the id of the submission that counts, or 0 if there is none.
	Counted     uint32
	Submissions int
	// Whole is that submission's report, with its hidden cases. It is nil until it is graded.
	Whole *grading.Report
	// PointsSoFar is set if the mark waits only for the class tournament.
	PointsSoFar *float64
	// StudentNote is the part of Note that tells nothing of hidden cases.
	StudentNote string
}

// AwaitsGrading reports whether the mark is missing only because grading has not finished, or has failed.
func (m Mark) AwaitsGrading() bool {
	return m.Status == mark.StatusPending || m.Status == mark.StatusError
}

// Mark returns a student's mark.
func (c *Class) Mark(ctx context.Context, m store.Member) (Mark, error) {
	counted, submitted := c.Counted(m)
	in, err := c.markInputs(ctx, m, counted)
	if err != nil {
		return Mark{}, err
	}
	computed := mark.Compute(c.Rubric, in)
	result := Mark{
		Row: gradebook.Row{
			Student:  c.InTeam(m).Profile,
			Score:    computed.Score,
			MaxScore: computed.Report.MaxScore,
		},
		Counted:     counted.ID,
		Submissions: len(c.Work(m)),
		StudentNote: sentences(in.Cause, c.circumstances(m, counted)),
	}
	var trouble string
	if in.Report != nil {
		result.Whole = &computed.Report
		trouble = feedback.Trouble(computed.Report)
	} else if counted.State == store.Failed {
		trouble = "Grading failed: " + counted.Cause
	}
	result.Note = sentences(trouble, result.StudentNote)

	switch {
	case computed.Score != nil && result.Whole != nil:
		result.Status = result.Whole.Status
		result.Parts = feedback.Parts(*result.Whole)
		result.Feedback = feedback.Comment(*result.Whole, grading.AfterRelease)
	case computed.Score != nil:
		result.Status = referee.StatusOK
		result.Feedback = c.allowances[m.ID].Reason
	case result.Whole != nil:
		result.Status = mark.StatusPending
		result.PointsSoFar = &result.Whole.Score
	case !submitted:
		result.Status = mark.StatusMissing
	case counted.Unreadable:
		result.Status = mark.StatusUnreadable
	case counted.State == store.Failed:
		result.Status = mark.StatusError
	default:
		result.Status = mark.StatusPending
	}
	return result, nil
}

// markInputs returns all that a student's mark depends on, given the submission that counts.
func (c *Class) markInputs(ctx context.Context, m store.Member, counted store.Submission) (mark.Inputs, error) {
	in := mark.Inputs{
		Tournament:  c.tournamentCase(counted),
		Provisional: c.awaitsTournament(counted),
		Late:        c.Lateness(m, counted),
		Overrides:   c.Overrides(m),
	}
	if counted.State != store.Graded {
		return in, nil
	}
	report, err := c.store.Report(ctx, counted)
	if err != nil {
		return in, err
	}
	if counted.Unreadable {
		in.Cause = feedback.Trouble(*report)
	} else {
		in.Report = report
	}
	return in, nil
}

// circumstances says what a student's mark depends on, apart from the report of the submission that counts.
func (c *Class) circumstances(m store.Member, counted store.Submission) string {
	var notes []string
	if due := c.DueFor(m); due.After(c.Due) {
		notes = append(notes, "Extended to "+deadline.Format(due, c.Zone))
	}
	if by := c.Lateness(m, counted); by > 0 {
		notes = append(notes, "Late by "+deadline.Span(by))
	}
	if c.awaitsTournament(counted) {
		notes = append(notes, "The class tournament is still to be played")
	}
	if allowed := c.allowances[m.ID]; allowed.Score != nil {
		notes = append(notes, "Overridden: "+allowed.Reason)
	}
	return sentences(notes...)
}

// sentences joins the notes that are not empty.
func sentences(notes ...string) string {
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), ". ")
}

// Pending counts what is still to be graded without anyone's help: the submissions, or
// else the class tournament.
func (c *Class) Pending(now time.Time) (count int) {
	for _, sub := range c.Submissions {
		if sub.State == store.Queued || sub.State == store.Visible {
			count++
		}
	}
	if count == 0 && c.TournamentEntrants(now) != nil {
		return 1
	}
	return count
}

// Failures returns a line for each infrastructure error that stopped some grading.
func (c *Class) Failures() (failures []string) {
	for _, sub := range c.Submissions {
		if sub.State == store.Failed {
			failures = append(failures, fmt.Sprintf("Submission %d could not be graded: %s", sub.ID, sub.Cause))
		}
	}
	if c.Tournament.Cause != "" {
		failures = append(failures, "The class tournament could not be played: "+c.Tournament.Cause)
	}
	return failures
}

// Latest returns a student's newest submission whose visible cases were played.
func (c *Class) Latest(m store.Member) (store.Submission, bool) {
	for _, sub := range slices.Backward(c.Work(m)) {
		if sub.Playable {
			return sub, true
		}
	}
	return store.Submission{}, false
}

// LadderEntrants returns the submissions of the ladder.
func (c *Class) LadderEntrants() []store.Submission { return c.playableOfEach(c.Latest) }

// playableOfEach returns the playable submissions that choose finds for the students, each once.
func (c *Class) playableOfEach(choose func(store.Member) (store.Submission, bool)) (chosen []store.Submission) {
	seen := map[uint32]bool{}
	for _, m := range c.Students {
		sub, found := choose(m)
		if found && sub.Playable && !seen[sub.ID] {
			seen[sub.ID] = true
			chosen = append(chosen, sub)
		}
	}
	return chosen
}
