package pages

import (
	"net/http"
	"slices"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

func (p pages) courses(v *web.Visit) error {
	list, err := p.client.ListCourses(v.Context(), &coursev1.ListCoursesRequest{})
	if err != nil {
		return err
	}
	s := &scene{Visit: v}
	if own := list.GetCourses(); len(own) == 1 && !s.IsAdmin() {
		http.Redirect(v.W, v.R, coursePath(own[0].GetName()), http.StatusSeeOther)
		return nil
	}
	return s.showUnder(heading{Title: "Courses"}, "courses", data{"Courses": list.GetCourses()})
}

func (p pages) createCourse(v *web.Visit) (web.Outcome, error) {
	course := &coursev1.Course{Name: v.Input.Text("name"), Title: v.Input.Text("title"), Zone: v.Input.Text("zone")}
	_, err := p.client.CreateCourse(v.Context(), &coursev1.CreateCourseRequest{Course: course})
	return web.Outcome{Next: coursePath(course.GetName()), Message: "The course is made."}, err
}

func (p pages) course(s *scene) error {
	if s.IsStaff() {
		return p.overview(s)
	}
	work, err := p.allWork(s, "")
	if err != nil {
		return err
	}
	return s.show("home", data{"Work": work})
}

// allWork returns a student's work on each of the course's assignments.
func (p pages) allWork(s *scene, student string) (all []*coursev1.ListSubmissionsResponse, err error) {
	for _, a := range s.Assignments {
		work, err := p.client.ListSubmissions(s.Context(), &coursev1.ListSubmissionsRequest{
			Course: s.Course.GetName(), Assignment: a.GetName(), Student: student,
		})
		if err != nil {
			return nil, err
		}
		all = append(all, work)
	}
	return all, nil
}

// progress is how far a class has got with an assignment.
type progress struct {
	*coursev1.Assignment
	Submitted, Students int
	Attention           []string
}

func progressOf(a *coursev1.Assignment, marks *coursev1.GetMarksResponse) progress {
	class := progress{Assignment: a, Students: len(marks.GetMarks()), Attention: marks.GetAttention()}
	for _, m := range marks.GetMarks() {
		if m.GetSubmissions() > 0 {
			class.Submitted++
		}
	}
	return class
}

// overview is the course's page for its staff.
func (p pages) overview(s *scene) error {
	var all, needy []progress
	for _, a := range s.Assignments {
		request := &coursev1.GetMarksRequest{Course: s.Course.GetName(), Assignment: a.GetName()}
		marks, err := p.client.GetMarks(s.Context(), request)
		if err != nil {
			return err
		}
		class := progressOf(a, marks)
		all = append(all, class)
		if len(class.Attention) > 0 {
			needy = append(needy, class)
		}
	}
	members, err := p.members(s.Visit)
	if err != nil {
		return err
	}
	return s.show("overview", data{"Assignments": all, "Needy": needy, "Members": members})
}

func (p pages) audit(s *scene) error {
	log, err := p.client.ListActions(s.Context(), &coursev1.ListActionsRequest{Course: s.Course.GetName()})
	if err != nil {
		return err
	}
	slices.Reverse(log.GetActions())
	return s.show("audit", data{"Actions": log.GetActions()})
}

func (pages) settings(s *scene) error { return s.show("settings", data{}) }

func (p pages) archive(v *web.Visit) (web.Outcome, error) {
	request := &coursev1.ArchiveCourseRequest{Course: courseOf(v), Undo: v.Input.Checked("undo")}
	_, err := p.client.ArchiveCourse(v.Context(), request)
	if request.GetUndo() {
		return web.Outcome{Message: "The course is open again."}, err
	}
	return web.Outcome{}, err // Every page of an archived course says so.
}

func (p pages) deleteCourse(v *web.Visit) (web.Outcome, error) {
	if err := confirm(v, courseOf(v)); err != nil {
		return web.Outcome{}, err
	}
	_, err := p.client.DeleteCourse(v.Context(), &coursev1.DeleteCourseRequest{Course: courseOf(v)})
	return web.Outcome{Next: "/courses", Message: "The course " + courseOf(v) + " is deleted."}, err
}
