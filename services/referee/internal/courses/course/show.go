package course

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func showCourse(c store.Course) *coursev1.Course {
	return &coursev1.Course{Name: c.Name, Title: c.Title, Zone: c.Zone, Archived: c.Archived}
}

func showMember(m store.Member) *coursev1.Member {
	p := m.Profile
	return &coursev1.Member{
		Id:       p.ID,
		Name:     p.Name,
		Role:     m.Role,
		Email:    p.Email,
		Team:     p.Team,
		Dropped:  m.Dropped,
		HasToken: m.HasToken,
	}
}

// showChanges returns what saving some members would do to those of a course.
func showChanges(members, changed []store.Member) (changes []*coursev1.MemberChange) {
	before := map[uint32]*coursev1.Member{}
	for _, m := range members {
		before[m.ID] = showMember(m)
	}
	for _, m := range changed {
		changes = append(changes, &coursev1.MemberChange{Before: before[m.ID], After: showMember(m)})
	}
	return changes
}

// showsAll reports whether the answer is for the staff's eyes.
func (v *visit) showsAll() bool { return !v.byStudent() && !v.asStudent }

func (v *visit) audience() grading.Audience {
	switch {
	case v.showsAll():
		return grading.Staff
	case v.assignment.Released:
		return grading.AfterRelease
	}
	return grading.BeforeRelease
}

// showAssignment returns an assignment with the times that hold for a member.
func (v *visit) showAssignment(class *marks.Class, m store.Member) *coursev1.Assignment {
	shown := &coursev1.Assignment{
		Name:  class.Name,
		Title: class.Rubric.Name,
		Game:  class.Rubric.Game,
		Zone:  class.Zone,
		OpenTime: timestamppb.New(
			class.Opens,
		),
		DueTime:     timestamppb.New(class.DueFor(m)),
		LatePolicy:  describePolicy(class.Rubric.Late),
		PerDay:      class.PerDay,
		Counts:      class.Counts,
		Teams:       class.Teams,
		Leaderboard: class.Leaderboard,
		Released:    class.Released,
		Regrading:   class.Draft != 0 && v.showsAll(),
		State:       v.stateOf(class, m),
	}
	if closes := class.ClosesFor(m); !closes.IsZero() {
		shown.CloseTime = timestamppb.New(closes)
	}
	return shown
}

func (v *visit) stateOf(class *marks.Class, m store.Member) string {
	now := v.Now().Truncate(time.Second)
	closes := class.ClosesFor(m)
	switch {
	case now.Before(class.Opens):
		return courseapi.NotOpen
	case class.Released:
		return courseapi.Released
	case !closes.IsZero() && now.After(closes):
		return courseapi.Closed
	}
	return courseapi.Open
}

func describePolicy(p late.Policy) string {
	var costs []string
	if p.Flat > 0 {
		costs = append(costs, fmt.Sprintf("%g%%", p.Flat))
	}
	if p.PerDay > 0 {
		costs = append(costs, fmt.Sprintf("%g%% a day", p.PerDay))
	}
	if costs == nil {
		return "nothing"
	}
	text := strings.Join(costs, " and ")
	if p.Max > 0 {
		text += fmt.Sprintf(", up to %g%%", p.Max)
	}
	if p.Grace > 0 {
		text += ", after a grace of " + deadline.Span(time.Duration(p.Grace))
	}
	return text
}

func (v *visit) showReceipt(class *marks.Class, m store.Member, sub store.Submission) *coursev1.Submission {
	return &coursev1.Submission{
		Id:         sub.ID,
		Course:     v.course.Name,
		Assignment: class.Name,
		Author:     sub.AuthorName,
		Sha256:     sub.Sum,
		State:      sub.State,
		ReceiveTime: timestamppb.New(
			sub.ReceivedAt,
		),
		Zone:        class.Zone,
		LateSeconds: int64(class.Lateness(m, sub) / time.Second),
	}
}

// showSubmission returns what the caller may see of a submission, and of its report if it
// has one. Nothing else gives a student a report.
//
// The owners are the students for whom it is shown. An override is one student's, so the report has it only if
// there is one owner.
func (v *visit) showSubmission(
	ctx context.Context, class *marks.Class, sub store.Submission, owners ...store.Member,
) (*coursev1.Submission, *grading.Report, error) {
	m := owners[0]
	shown := v.showReceipt(class, m, sub)
	progress, _ := v.Queue.Progress(sub)
	if sub.State == store.Queued {
		shown.MatchesDone = uint32(progress.Done)
		shown.MatchesTotal = uint32(progress.Total)
		shown.Cause = progress.Stalled
	}
	if sub.State == store.Failed && v.showsAll() {
		shown.Cause = sub.Cause
	}
	// Which submission is the best depends on the hidden cases, so students learn it at the release.
	counted, _ := class.Counted(m)
	mayKnowBest := v.audience() != grading.BeforeRelease && counted.State == store.Graded
	if class.Counts == marks.Last || mayKnowBest {
		shown.Counts = counted.ID == sub.ID
	}
	var overrides []grading.Adjustment
	if len(owners) == 1 && v.audience() != grading.BeforeRelease {
		overrides = class.Overrides(m)
	}
	whole, err := class.Report(ctx, m, sub, overrides)
	if whole == nil || err != nil {
		return shown, nil, err
	}
	report := whole.For(v.audience())
	shown.Score = &report.Score
	shown.MaxScore = report.MaxScore
	shown.Status = report.Status
	if sub.Unreadable {
		shown.Score = nil
		shown.Status = mark.StatusUnreadable
	}
	return shown, &report, nil
}

func showMark(m store.Member, mark marks.Mark) *coursev1.Mark {
	return &coursev1.Mark{
		Student: showMember(m), Score: mark.Score, MaxScore: mark.MaxScore, Status: mark.Status, Note: mark.Note,
		SubmissionId: mark.Counted, Submissions: uint32(mark.Submissions), PointsSoFar: mark.PointsSoFar,
	}
}

// visibleMark returns what the caller may see of a student's mark. For a student, that is nil before release.
func (v *visit) visibleMark(ctx context.Context, class *marks.Class, m store.Member) (*coursev1.Mark, error) {
	if v.audience() == grading.BeforeRelease {
		return nil, nil
	}
	mark, err := class.Mark(ctx, m)
	shown := showMark(class.InTeam(m), mark)
	if !v.showsAll() { // The status and the whole note would give away hidden cases.
		shown.Status = ""
		shown.Note = mark.StudentNote
	}
	return shown, err
}

// withoutLogs empties a report's logs, of which a class has megabytes, and encodes it.
func withoutLogs(r grading.Report) ([]byte, error) {
	if r.Problem != nil {
		r.Problem.Log = ""
	}
	for _, c := range r.Cases {
		for i := range c.Matches {
			c.Matches[i].Log = ""
		}
	}
	return json.Marshal(r)
}

func (s *service) showJob(a store.Assignment, sub store.Submission) *coursev1.Job {
	job := &coursev1.Job{
		SubmissionId: sub.ID,
		Assignment:   a.Name,
		Student:      sub.AuthorID,
		ReceiveTime:  timestamppb.New(sub.ReceivedAt),
		State:        "queued",
		Stage:        "visible",
	}
	progress, started := s.Queue.Progress(sub)
	switch {
	case sub.State == store.Failed:
		job.State = store.Failed
		job.Cause = sub.Cause
	case progress.Stalled != "":
		job.Cause = progress.Stalled
	case started:
		job.State = "running"
	}
	if sub.Revision != a.Live {
		job.Stage = "regrade"
	} else if sub.Playable {
		job.Stage = "hidden"
	}
	return job
}
