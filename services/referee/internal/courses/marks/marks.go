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

// StatusUnreadable is the status of files in which it is not clear what the agent is.
const StatusUnreadable = "unreadable"

// Mark is a student's row of the gradebook, and what is behind it.
type Mark struct {
	gradebook.Row
	Counted     uint32 // a submission, or 0
	Submissions int
	Whole       *grading.Report // nil unless that is graded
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
func (s *Sheet) Mark(ctx context.Context, m store.Member) (Mark, error) {
	counted, submitted := s.Counted(m)
	in, err := s.markInputs(ctx, m, counted)
	if err != nil {
		return Mark{}, err
	}
	computed := mark.Compute(s.Rubric, in)
	result := Mark{
		Row:         gradebook.Row{Student: s.InTeam(m).Profile, Score: computed.Score, MaxScore: computed.Report.MaxScore},
		Counted:     counted.ID,
		Submissions: len(s.Work(m)),
		StudentNote: sentences(in.Cause, s.circumstances(m, counted)),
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
		result.Feedback = s.allowances[m.ID].Reason
	case result.Whole != nil:
		result.Status = mark.StatusPending
		result.PointsSoFar = &result.Whole.Score
	case !submitted:
		result.Status = mark.StatusMissing
	case counted.Unreadable:
		result.Status = StatusUnreadable
	case counted.State == store.Failed:
		result.Status = mark.StatusError
	default:
		result.Status = mark.StatusPending
	}
	return result, nil
}

// markInputs returns all that a student's mark depends on, given the submission that counts.
func (s *Sheet) markInputs(ctx context.Context, m store.Member, counted store.Submission) (mark.Inputs, error) {
	in := mark.Inputs{
		Tournament:  s.tournamentCase(counted),
		Provisional: s.awaitsTournament(counted),
		Late:        s.Lateness(m, counted),
		Overrides:   s.Overrides(m),
	}
	if counted.State != store.Graded {
		return in, nil
	}
	report, err := s.store.Report(ctx, counted)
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
func (s *Sheet) circumstances(m store.Member, counted store.Submission) string {
	var notes []string
	if due := s.DueFor(m); due.After(s.Due) {
		notes = append(notes, "Extended to "+deadline.Format(due, s.Zone))
	}
	if by := s.Lateness(m, counted); by > 0 {
		notes = append(notes, "Late by "+deadline.Span(by))
	}
	if s.awaitsTournament(counted) {
		notes = append(notes, "The class tournament is still to be played")
	}
	if allowed := s.allowances[m.ID]; allowed.Score != nil {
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
func (s *Sheet) Pending(now time.Time) (count int) {
	for _, sub := range s.Submissions {
		if sub.State == store.Queued || sub.State == store.Visible {
			count++
		}
	}
	if count == 0 && s.Contenders(now) != nil {
		return 1
	}
	return count
}

// Failures returns, in words, what could not be graded by the server's fault.
func (s *Sheet) Failures() (failures []string) {
	for _, sub := range s.Submissions {
		if sub.State == store.Failed {
			failures = append(failures, fmt.Sprintf("Submission %d could not be graded: %s", sub.ID, sub.Cause))
		}
	}
	if s.Tournament.Cause != "" {
		failures = append(failures, "The class tournament could not be played: "+s.Tournament.Cause)
	}
	return failures
}

// Latest returns a student's newest submission whose visible cases were played.
func (s *Sheet) Latest(m store.Member) (store.Submission, bool) {
	for _, sub := range slices.Backward(s.Work(m)) {
		if sub.Playable {
			return sub, true
		}
	}
	return store.Submission{}, false
}

// Climbers returns the submissions of the ladder.
func (s *Sheet) Climbers() []store.Submission { return s.each(s.Latest) }

// each returns the playable submissions that choose finds for the students, each once.
func (s *Sheet) each(choose func(store.Member) (store.Submission, bool)) (chosen []store.Submission) {
	seen := map[uint32]bool{}
	for _, m := range s.Students {
		if sub, found := choose(m); found && sub.Playable && !seen[sub.ID] {
			chosen, seen[sub.ID] = append(chosen, sub), true
		}
	}
	return chosen
}
