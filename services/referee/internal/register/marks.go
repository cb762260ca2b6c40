package register

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/deadline"
	"github.com/palestra-arena/palestra/services/internal/feedback"
	"github.com/palestra-arena/palestra/services/internal/gradebook"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/mark"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Mark is a student's row of the gradebook, and what is behind it.
type Mark struct {
	gradebook.Row
	Counted     uint32 // a submission, or 0
	Submissions int
	Whole       *grading.Report // nil unless that is graded
}

// Mark returns a student's mark.
func (s *Sheet) Mark(ctx context.Context, m store.Member) (Mark, error) {
	counted, submitted := s.Counted(m)
	in := mark.Inputs{Late: s.Lateness(m, counted), Tournament: s.tournamentCase(counted), Overrides: s.overrides(m)}
	if counted.State == store.Graded {
		var err error
		if in.Report, err = s.store.Report(ctx, counted); err != nil {
			return Mark{}, err
		}
	}
	computed := mark.Compute(s.Rubric, in)
	result := Mark{
		Row:     gradebook.Row{Student: m.Profile, Score: computed.Score, MaxScore: computed.Report.MaxScore},
		Counted: counted.ID, Submissions: len(s.Work(m)),
	}
	var notes []string
	if counted.State == store.Failed {
		notes = append(notes, "Grading failed: "+counted.Cause)
	}
	switch {
	case in.Report != nil:
		whole := computed.Report
		result.Whole, result.Status = &whole, whole.Status
		result.Parts, result.Feedback = feedback.Parts(whole), feedback.Comment(whole, grading.AfterRelease)
		notes = append(notes, feedback.Trouble(whole))
	case computed.Score != nil:
		result.Status, result.Feedback = referee.StatusOK, s.allowances[m.ID].Reason
	case !submitted:
		result.Status = mark.StatusMissing
	case counted.State == store.Failed:
		result.Status = mark.StatusError
	default:
		result.Status = mark.StatusPending
	}
	if due := s.DueFor(m); due.After(s.Due) {
		notes = append(notes, "Extended to "+deadline.Format(due, s.Zone))
	}
	if in.Late > 0 {
		notes = append(notes, "Late by "+deadline.Span(in.Late))
	}
	if _, ranked := s.Tournament.Cases[counted.ID]; s.Rubric.Tournament != nil && counted.Playable && !ranked {
		notes = append(notes, "The class tournament is still to be played")
	}
	if allowed := s.allowances[m.ID]; allowed.Score != nil {
		notes = append(notes, "Overridden: "+allowed.Reason)
	}
	result.Note = strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), ". ")
	return result, nil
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

// Contenders returns the submissions of the class tournament, if it is time to play that:
// the due time has passed, and one that counts has not been in it.
func (s *Sheet) Contenders(now time.Time) []store.Submission {
	if s.Rubric.Tournament == nil || now.Before(s.Due) || s.Tournament.Cause != "" {
		return nil
	}
	contenders := s.each(s.Counted)
	if !slices.ContainsFunc(contenders, func(sub store.Submission) bool { _, in := s.Tournament.Cases[sub.ID]; return !in }) {
		return nil
	}
	return contenders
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
