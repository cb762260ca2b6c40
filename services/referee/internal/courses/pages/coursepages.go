// Package pages is the pages of courses, for students and staff. Like the rest of
// the site, it only calls the API with the visitor's token, and so decides nothing.
package pages

import (
	"embed"
	"html/template"
	"io"
	"net/http"
	"net/url"

	"google.golang.org/grpc"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

var (
	//go:embed templates
	files     embed.FS
	templates = template.Must(template.New("").Funcs(template.FuncMap{
		"when": courses.When, "timing": courses.Timing, "points": courses.Points, "stage": courses.Stage,
		"meaning": feedback.Meaning, "unsettled": unsettled,
	}).ParseFS(files, "templates/*.html"))

	//go:embed course.css
	style string
)

type pages struct {
	games    game.Catalog
	client   courses.Client
	arriving *arrivals
}

// Add puts the pages on a site. The connection must not bring a token of its own.
func Add(site *web.Site, conn grpc.ClientConnInterface, games game.Catalog) {
	p := pages{
		games:    games,
		client:   courses.New(conn),
		arriving: &arrivals{byToken: map[string]*http.ResponseController{}},
	}
	site.Link("Courses", "/courses", string(access.Admin), string(access.Staff), string(access.Student))
	site.Handle("GET /courses", p.courses)
	site.Handle("GET /courses/{course}", p.course)
	site.Handle("GET /courses/{course}/queue", p.queue)
	site.Handle("POST /courses/{course}/queue", p.retry)
	site.Handle("GET /courses/{course}/audit", p.audit)
	site.Handle("GET /courses/{course}/student", p.student)

	const assignment = "/courses/{course}/assignments/{assignment}"
	site.Handle("GET "+assignment, p.assignment)
	site.Handle("POST "+assignment, p.upload)
	site.Handle("GET "+assignment+"/handout.zip", p.handout)
	site.Handle("GET "+assignment+"/leaderboard", p.leaderboard)
	site.Handle("GET "+assignment+"/gradebook", p.gradebook)

	site.Handle("GET /submissions/{id}", p.submission)
	site.Handle("GET /submissions/{id}/files.zip", p.files)
	site.Handle("GET /submissions/{id}/replays/{key}", p.replay)
}

// data is what a template is given.
type data map[string]any

func show(v *web.Visit, title, name string, d data) error {
	d["Staff"] = !byStudent(v)
	if course := v.R.PathValue("course"); course != "" {
		d["Course"] = course
	}
	body, err := page.Render(templates, name, d)
	if err != nil {
		return err
	}
	return v.Show(page.Page{Title: title, Body: body, Style: style})
}

func byStudent(v *web.Visit) bool { return v.Caller.GetRole() == string(access.Student) }

func names(v *web.Visit) (course, assignment string) {
	return v.R.PathValue("course"), v.R.PathValue("assignment")
}

func goTo(v *web.Visit, path string) error {
	http.Redirect(v.W, v.R, path, http.StatusSeeOther)
	return nil
}

// save answers with a file that a call has returned, unless the call failed.
func save(v *web.Visit, name string, file []byte, failure error) error {
	if failure != nil {
		return failure
	}
	return v.Download(name, func(w io.Writer) error {
		_, err := w.Write(file)
		return err
	})
}

// unsettled reports whether any of some submissions is still being graded.
func unsettled(submissions []*coursev1.Submission) bool {
	for _, s := range submissions {
		if s.GetState() != courses.Graded && s.GetState() != courses.Failed {
			return true
		}
	}
	return false
}

func (p pages) courses(v *web.Visit) error {
	list, err := p.client.ListCourses(v.Context(), &coursev1.ListCoursesRequest{})
	if err != nil {
		return err
	}
	if courses := list.GetCourses(); len(courses) == 1 {
		return goTo(v, "/courses/"+url.PathEscape(courses[0].GetName()))
	}
	return show(v, "Courses", "courses", data{"Courses": list.GetCourses()})
}

func (p pages) course(v *web.Visit) error {
	course, err := p.client.GetCourse(v.Context(), &coursev1.GetCourseRequest{Course: v.R.PathValue("course")})
	if err != nil {
		return err
	}
	d := data{"About": course.GetCourse(), "Assignments": course.GetAssignments()}
	if !byStudent(v) {
		if err := p.oversee(v, course, d); err != nil {
			return err
		}
	}
	return show(v, course.GetCourse().GetTitle(), "course", d)
}

func (p pages) assignment(v *web.Visit) error {
	course, assignment := names(v)
	student := v.R.FormValue("student")
	if student == "" && !byStudent(v) {
		return p.class(v)
	}
	work, err := p.client.ListSubmissions(v.Context(), &coursev1.ListSubmissionsRequest{Course: course, Assignment: assignment, Student: student})
	if err != nil {
		return err
	}
	return show(v, work.GetAssignment().GetTitle(), "assignment", data{"Work": work, "Assignment": work.GetAssignment(), "MaxMiB": courses.MaxBytes >> 20})
}

func (p pages) handout(v *web.Visit) error {
	course, assignment := names(v)
	zip, err := courses.Download(v.Context(), p.client.GetHandout, &coursev1.GetHandoutRequest{Course: course, Assignment: assignment})
	return save(v, assignment+".zip", zip, err)
}

func (p pages) leaderboard(v *web.Visit) error {
	course, assignment := names(v)
	board, err := p.client.GetLeaderboard(v.Context(), &coursev1.GetLeaderboardRequest{Course: course, Assignment: assignment})
	if err != nil {
		return err
	}
	return show(v, "Leaderboard", "leaderboard", data{"Board": board, "Name": assignment})
}
