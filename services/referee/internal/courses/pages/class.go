package pages

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// assignment is an assignment's main page: the task for a student, and for staff the class or one student's work.
func (p pages) assignment(s *scene) error {
	switch {
	case !s.IsStaff():
		return p.task(s)
	case subjectOf(s.Visit) != "":
		return p.work(s)
	}
	return p.class(s)
}

// subjectOf returns the student whom a page of an assignment is about, or nothing.
func subjectOf(v *web.Visit) string { return v.R.URL.Query().Get("student") }

func (p pages) class(s *scene) error {
	marks, err := p.client.GetMarks(s.Context(), &coursev1.GetMarksRequest{
		Course: s.Course.GetName(), Assignment: s.Assignment.GetName(), Reports: true,
	})
	if err != nil {
		return err
	}
	summary, err := summarize(marks.GetMarks(), s.Assignment)
	if err != nil {
		return err
	}
	body, err := summary.Body()
	if err != nil {
		return err
	}
	return s.show(
		"class",
		data{"Summary": body, "Class": progressOf(s.Assignment, marks), "Pending": int(marks.GetPending())},
	)
}

func summarize(marks []*coursev1.Mark, a *coursev1.Assignment) (*feedback.Summary, error) {
	summary := &feedback.Summary{Link: func(row gradebook.Row) string {
		return "?" + url.Values{"student": {row.Student.ID}}.Encode()
	}}
	counted := map[uint32]bool{} // A team's submission fails only once.
	for _, m := range marks {
		row := gradebook.Row{
			Student: roster.Student{ID: m.GetStudent().GetId(), Name: m.GetStudent().GetName()},
			Score:   m.Score, MaxScore: m.GetMaxScore(), Status: m.GetStatus(), Note: m.GetNote(),
		}
		if a.GetTeams() {
			row.Student.Team = m.GetStudent().GetTeam()
		}
		if m.GetReport() != nil {
			report, err := grading.ParseReport(m.GetReport())
			if err != nil {
				return nil, err
			}
			if !counted[m.GetSubmissionId()] {
				summary.Count(report)
			}
			counted[m.GetSubmissionId()] = true
			row.Parts = feedback.Parts(report)
		}
		summary.Rows = append(summary.Rows, row)
	}
	return summary, nil
}

func (p pages) release(v *web.Visit) (web.Outcome, error) {
	request := &coursev1.ReleaseResultsRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), Undo: v.Input.Checked("undo"),
	}
	_, err := p.client.ReleaseResults(v.Context(), request)
	if request.GetUndo() {
		return web.Outcome{Message: "The marks are hidden again."}, err
	}
	return web.Outcome{Message: "The marks are released. Students now see them, with their hidden points."}, err
}

// work is one student's work on an assignment, for staff.
func (p pages) work(s *scene) error {
	work, err := p.client.ListSubmissions(s.Context(), &coursev1.ListSubmissionsRequest{
		Course: s.Course.GetName(), Assignment: s.Assignment.GetName(), Student: subjectOf(s.Visit),
	})
	if err != nil {
		return err
	}
	own := work.GetAssignment()
	return s.showUnder(heading{Title: work.GetStudent().GetName(), Trail: s.trail(true)}, "work", data{
		"Work":     work,
		"Due":      fieldTime(own.GetDueTime(), own.GetZone()),
		"Extended": own.GetDueTime().AsTime().After(s.Assignment.GetDueTime().AsTime()),
	})
}

// recipientOf returns whom an extension or an override is for: the page's student, or their team.
func recipientOf(v *web.Visit) string { return cmp.Or(v.Input.Text("team"), subjectOf(v)) }

func (p pages) extend(v *web.Visit) (web.Outcome, error) {
	request := &coursev1.ExtendDeadlineRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), Student: recipientOf(v), Reason: v.Input.Text("reason"),
	}
	message := "The extension is removed."
	if !v.Input.Checked("undo") {
		request.Due = v.Input.Text("due")
		if request.GetDue() == "" {
			return web.Outcome{}, invalid("give the new due time")
		}
		message = "The due time is extended."
	}
	_, err := p.client.ExtendDeadline(v.Context(), request)
	return web.Outcome{Message: message}, err
}

func (p pages) override(v *web.Visit) (web.Outcome, error) {
	request := &coursev1.OverrideMarkRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), Student: recipientOf(v), Reason: v.Input.Text("reason"),
	}
	message := "The mark comes from their submissions again."
	if !v.Input.Checked("undo") {
		score, err := strconv.ParseFloat(strings.Replace(v.Input.Text("score"), ",", ".", 1), 64)
		if err != nil {
			return web.Outcome{}, invalid("a mark is a number, such as 7.5, and not %.40q", v.Input.Text("score"))
		}
		request.Score = &score
		message = "The mark is set."
	}
	_, err := p.client.OverrideMark(v.Context(), request)
	return web.Outcome{Message: message}, err
}
