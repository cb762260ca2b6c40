package courses

import (
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
)

// The states of a submission that a client tells apart.
const (
	Queued = "queued"
	Graded = "graded"
	Failed = "failed"
)

// SeveralGroups warns of the rows of a roster that are in several groups, or returns nothing.
func SeveralGroups(imported *coursev1.ImportRosterResponse) string {
	if imported.GetInSeveralGroups() == 0 {
		return ""
	}
	return english.Plural(int(imported.GetInSeveralGroups()), "student is", "students are") +
		" in several groups, and a team is those whose whole cell is the same. " +
		"For work in teams, give the file a Team column and import it again."
}

// When writes a time in a zone. One that is not set is never.
func When(t *timestamppb.Timestamp, zone string) string {
	if t == nil {
		return "never"
	}
	return deadline.Format(t.AsTime(), zone)
}

// Timing says whether a submission was on time.
func Timing(s *coursev1.Submission) string {
	if s.GetLateSeconds() == 0 {
		return "on time"
	}
	return "late by " + deadline.Span(time.Duration(s.GetLateSeconds())*time.Second)
}

// Points writes a score that may be missing.
func Points(score *float64, most float64) string {
	if score == nil {
		return "none"
	}
	return fmt.Sprintf("%g / %g", *score, most)
}

// MarkText writes a mark for staff. One that waits for the class tournament shows its points so far.
func MarkText(m *coursev1.Mark) string {
	if m.PointsSoFar != nil {
		return fmt.Sprintf("none (%g / %g so far)", m.GetPointsSoFar(), m.GetMaxScore())
	}
	return Points(m.Score, m.GetMaxScore())
}

// Stage says how far a submission's grading has got.
func Stage(s *coursev1.Submission) string {
	switch state := s.GetState(); {
	case state == Graded:
		return state
	case state == Failed:
		return "delayed by a fault of the server, which the staff can see"
	case state != Queued:
		return "playing the hidden cases"
	case s.GetCause() != "":
		return s.GetCause()
	case s.GetMatchesTotal() > 0:
		return fmt.Sprintf("%d of %d matches played", s.GetMatchesDone(), s.GetMatchesTotal())
	}
	return "waiting for its first match"
}
