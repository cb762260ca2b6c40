package pages

import (
	"fmt"
	"net/url"
	"slices"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// overview is how far a class has got with an assignment.
type overview struct {
	Submitted, Students int
	Attention           []string
}

// oversee adds to a course's page what its staff see.
func (p pages) oversee(v *web.Visit, course *coursev1.GetCourseResponse, d data) error {
	name, overviews, needed := course.GetCourse().GetName(), map[string]overview{}, false
	for _, a := range course.GetAssignments() {
		marks, err := p.client.GetMarks(v.Context(), &coursev1.GetMarksRequest{Course: name, Assignment: a.GetName()})
		if err != nil {
			return err
		}
		o := overview{Students: len(marks.GetMarks()), Attention: marks.GetAttention()}
		for _, m := range marks.GetMarks() {
			o.Submitted += min(1, int(m.GetSubmissions()))
		}
		overviews[a.GetName()], needed = o, needed || len(o.Attention) > 0
	}
	members, err := p.client.ListMembers(v.Context(), &coursev1.ListMembersRequest{Course: name})
	d["Overviews"], d["Needed"], d["Members"] = overviews, needed, members.GetMembers()
	return err
}

func (p pages) class(v *web.Visit) error {
	course, name := names(v)
	marks, err := p.client.GetMarks(v.Context(), &coursev1.GetMarksRequest{Course: course, Assignment: name, Reports: true})
	if err != nil {
		return err
	}
	about, err := p.client.GetCourse(v.Context(), &coursev1.GetCourseRequest{Course: course})
	if err != nil {
		return err
	}
	// No assignment is ever removed, so one with marks is there.
	a := about.GetAssignments()[slices.IndexFunc(about.GetAssignments(), func(a *coursev1.Assignment) bool { return a.GetName() == name })]
	summary := &feedback.Summary{Title: a.GetTitle(), Attention: marks.GetAttention(), Link: func(row gradebook.Row) string {
		return "?" + url.Values{"student": {row.Student.ID}}.Encode()
	}}
	for _, m := range marks.GetMarks() {
		row := gradebook.Row{
			Student: roster.Student{ID: m.GetStudent().GetId(), Name: m.GetStudent().GetName()},
			Score:   m.Score, MaxScore: m.GetMaxScore(), Status: m.GetStatus(), Note: m.GetNote(),
		}
		if m.GetReport() != nil {
			report, err := grading.ParseReport(m.GetReport())
			if err != nil {
				return err
			}
			summary.Count(report)
			row.Parts = feedback.Parts(report)
		}
		summary.Rows = append(summary.Rows, row)
	}
	body, err := summary.Body()
	if err != nil {
		return err
	}
	return show(v, a.GetTitle(), "class", data{"Summary": body, "Assignment": a, "Pending": marks.GetPending()})
}

func (p pages) student(v *web.Visit) error {
	course, err := p.client.GetCourse(v.Context(), &coursev1.GetCourseRequest{Course: v.R.PathValue("course")})
	if err != nil {
		return err
	}
	var all []*coursev1.ListSubmissionsResponse
	title := "Student"
	for _, a := range course.GetAssignments() {
		work, err := p.client.ListSubmissions(v.Context(),
			&coursev1.ListSubmissionsRequest{Course: course.GetCourse().GetName(), Assignment: a.GetName(), Student: v.R.FormValue("id")})
		if err != nil {
			return err
		}
		all, title = append(all, work), work.GetStudent().GetName()
	}
	return show(v, title, "student", data{"Title": title, "All": all})
}

func (p pages) queue(v *web.Visit) error {
	queue, err := p.client.GetQueue(v.Context(), &coursev1.GetQueueRequest{Course: v.R.PathValue("course")})
	if err != nil {
		return err
	}
	counts := map[string]int{}
	for _, job := range queue.GetJobs() {
		counts[job.GetState()]++
	}
	return show(v, "Queue", "queue", data{"Jobs": queue.GetJobs(), "Counts": counts})
}

func (p pages) retry(v *web.Visit) error {
	if _, err := p.client.RetryGrading(v.Context(), &coursev1.RetryGradingRequest{Course: v.R.PathValue("course")}); err != nil {
		return err
	}
	return goTo(v, v.R.URL.EscapedPath())
}

func (p pages) audit(v *web.Visit) error {
	log, err := p.client.ListActions(v.Context(), &coursev1.ListActionsRequest{Course: v.R.PathValue("course")})
	if err != nil {
		return err
	}
	slices.Reverse(log.GetActions())
	return show(v, "Audit log", "audit", data{"Actions": log.GetActions()})
}

func (p pages) gradebook(v *web.Visit) error {
	course, assignment := names(v)
	format := v.R.FormValue("format")
	book, err := courses.Download(v.Context(), p.client.ExportGradebook, &coursev1.ExportGradebookRequest{Course: course, Assignment: assignment, Format: format})
	return save(v, fmt.Sprintf("%s-%s.csv", assignment, format), book, err)
}
