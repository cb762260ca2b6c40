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
	"github.com/palestra-arena/palestra/services/internal/grading/hosted"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

func showCourse(c store.Course) *coursev1.Course {
	return &coursev1.Course{Name: c.Name, Title: c.Title, Zone: c.Zone, Archived: c.Archived}
}

func showMember(m store.Member) *coursev1.Member {
	p := m.Profile
	return &coursev1.Member{Id: p.ID, Name: p.Name, Role: m.Role, Email: p.Email, Team: p.Team, Dropped: m.Dropped, HasToken: m.HasToken}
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
func (v *visit) showAssignment(sheet *marks.Sheet, m store.Member) *coursev1.Assignment {
	shown := &coursev1.Assignment{
		Name: sheet.Name, Title: sheet.Rubric.Name, Game: sheet.Rubric.Game, Zone: sheet.Zone,
		OpenTime: timestamppb.New(sheet.Opens), DueTime: timestamppb.New(sheet.DueFor(m)), LatePolicy: describePolicy(sheet.Rubric.Late),
		PerDay: sheet.PerDay, Counts: sheet.Counts, Teams: sheet.Teams, Leaderboard: sheet.Leaderboard,
		Released: sheet.Released, Regrading: sheet.Draft != 0 && v.showsAll(), State: v.stateOf(sheet, m),
	}
	if closes := sheet.ClosesFor(m); !closes.IsZero() {
		shown.CloseTime = timestamppb.New(closes)
	}
	return shown
}

func (v *visit) stateOf(sheet *marks.Sheet, m store.Member) string {
	now, closes := v.Now().Truncate(time.Second), sheet.ClosesFor(m)
	switch {
	case now.Before(sheet.Opens):
		return hosted.NotOpen
	case sheet.Released:
		return hosted.Released
	case !closes.IsZero() && now.After(closes):
		return hosted.Closed
	}
	return hosted.Open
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

func (v *visit) showReceipt(sheet *marks.Sheet, m store.Member, sub store.Submission) *coursev1.Submission {
	return &coursev1.Submission{
		Id: sub.ID, Course: v.course.Name, Assignment: sheet.Name, Author: sub.AuthorName, Sha256: sub.Sum, State: sub.State,
		ReceiveTime: timestamppb.New(sub.ReceivedAt), Zone: sheet.Zone, LateSeconds: int64(sheet.Lateness(m, sub) / time.Second),
	}
}

// showSubmission returns what the caller may see of a submission, and of its report if it
// has one. Nothing else gives a student a report.
//
// The owners are the students for whom it is shown. An override is one student's, so the report has it only if
// there is one owner.
func (v *visit) showSubmission(
	ctx context.Context, sheet *marks.Sheet, sub store.Submission, owners ...store.Member,
) (*coursev1.Submission, *grading.Report, error) {
	m := owners[0]
	shown := v.showReceipt(sheet, m, sub)
	progress, _ := v.Desk.Progress(sub)
	if sub.State == store.Queued {
		shown.MatchesDone, shown.MatchesTotal, shown.Cause = uint32(progress.Done), uint32(progress.Total), progress.Stalled
	}
	if sub.State == store.Failed && v.showsAll() {
		shown.Cause = sub.Cause
	}
	if counted, _ := sheet.Counted(m); sheet.Counts == marks.Last || v.audience() != grading.BeforeRelease && counted.State == store.Graded {
		shown.Counts = counted.ID == sub.ID
	}
	var overrides []grading.Adjustment
	if len(owners) == 1 && v.audience() != grading.BeforeRelease {
		overrides = sheet.Overrides(m)
	}
	whole, err := sheet.Report(ctx, m, sub, overrides)
	if whole == nil || err != nil {
		return shown, nil, err
	}
	report := whole.For(v.audience())
	shown.Score, shown.MaxScore, shown.Status = &report.Score, report.MaxScore, report.Status
	if sub.Unreadable {
		shown.Score = nil
		shown.Status = marks.StatusUnreadable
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
func (v *visit) visibleMark(ctx context.Context, sheet *marks.Sheet, m store.Member) (*coursev1.Mark, error) {
	if v.audience() == grading.BeforeRelease {
		return nil, nil
	}
	mark, err := sheet.Mark(ctx, m)
	shown := showMark(sheet.InTeam(m), mark)
	if !v.showsAll() { // the status and the whole note tell of hidden cases
		shown.Status, shown.Note = "", mark.StudentNote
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
		SubmissionId: sub.ID, Assignment: a.Name, Student: sub.AuthorID, ReceiveTime: timestamppb.New(sub.ReceivedAt), State: "queued", Stage: "visible",
	}
	if progress, begun := s.Desk.Progress(sub); sub.State == store.Failed {
		job.State, job.Cause = store.Failed, sub.Cause
	} else if job.Cause = progress.Stalled; begun && progress.Stalled == "" {
		job.State = "running"
	}
	if sub.Revision != a.Live {
		job.Stage = "regrade"
	} else if sub.Playable {
		job.Stage = "hidden"
	}
	return job
}
