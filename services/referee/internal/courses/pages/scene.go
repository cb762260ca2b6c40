package pages

import (
	"embed"
	"html/template"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/ui/datatable"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

var (
	//go:embed templates
	files     embed.FS
	templates = template.Must(template.New("").Funcs(helpers()).ParseFS(files, "templates/*.html"))

	//go:embed course.css
	style string
	//go:embed forms.css
	formsStyle string
	//go:embed forms.js
	formsScript string
	//go:embed upload.js
	uploadScript string
)

// scene is a visit to a page, with the course and the assignment that the page is in, if any.
// Every template has it as .Scene.
type scene struct {
	*web.Visit
	Course      *coursev1.Course
	Assignments []*coursev1.Assignment
	Assignment  *coursev1.Assignment
}

// in returns the handler of a page, for some roles, whose address names a course and perhaps an assignment.
func (p pages) in(roles []string, show func(*scene) error) func(*web.Visit) error {
	return func(v *web.Visit) error {
		if err := v.Require(roles...); err != nil {
			return err
		}
		s, err := p.enter(v, courseOf(v), assignmentOf(v))
		if err != nil {
			return err
		}
		return show(s)
	}
}

// enter returns the scene of a course and, unless its name is empty, of an assignment.
func (p pages) enter(v *web.Visit, course, assignment string) (*scene, error) {
	found, err := p.client.GetCourse(v.Context(), &coursev1.GetCourseRequest{Course: course})
	if err != nil {
		return nil, err
	}
	s := &scene{Visit: v, Course: found.GetCourse(), Assignments: found.GetAssignments()}
	s.Assignment = s.find(assignment)
	if assignment != "" && s.Assignment == nil {
		return nil, status.Errorf(codes.NotFound, "%s has no assignment called %.60q", s.Course.GetTitle(), assignment)
	}
	return s, nil
}

// find returns the course's assignment with a name, or nil.
func (s *scene) find(name string) *coursev1.Assignment {
	for _, a := range s.Assignments {
		if a.GetName() == name {
			return a
		}
	}
	return nil
}

// IsStaff reports whether the visitor runs the course, as an admin does too.
func (s *scene) IsStaff() bool { return slices.Contains(staff(), s.Caller.GetRole()) }

// IsAdmin reports whether the visitor is an admin.
func (s *scene) IsAdmin() bool { return slices.Contains(admins(), s.Caller.GetRole()) }

// CoursePath returns the address of the course.
func (s *scene) CoursePath() string { return coursePath(s.Course.GetName()) }

// PathOf returns the address of one of the course's assignments.
func (s *scene) PathOf(assignment string) string {
	return assignmentPath(s.Course.GetName(), assignment)
}

// AssignmentPath returns the address of the scene's assignment.
func (s *scene) AssignmentPath() string { return s.PathOf(s.Assignment.GetName()) }

// tabs returns the links to the staff's pages of the course or of the assignment.
func (s *scene) tabs() (tabs []page.Link) {
	base := s.CoursePath()
	add := func(text, path string, applies bool) {
		if applies {
			tabs = append(tabs, page.Link{Text: text, Path: base + path, Current: base+path == s.R.URL.Path})
		}
	}
	if s.Assignment == nil {
		add("Assignments", "", true)
		add("People", "/people", true)
		add("Roster", "/roster", true)
		add("Queue", "/queue", true)
		add("Audit log", "/audit", true)
		add("Settings", "/settings", s.IsAdmin())
		return tabs
	}
	base = s.AssignmentPath()
	add("Class", "", true)
	add("Terms", "/terms", true)
	add("Files", "/files", true)
	add("Teams", "/teams", s.Assignment.GetTeams())
	add("Regrade", "/regrade", true)
	add("Export", "/export", true)
	add("Leaderboard", "/leaderboard", s.Assignment.GetLeaderboard())
	add("Student's view", "/preview", true)
	return tabs
}

// data is what a template is given.
type data map[string]any

// heading is the top of a page.
type heading struct {
	Title string
	// Badge follows the title, with a class of Tone.
	Badge, Tone string
	// Trail leads to the pages above this one.
	Trail []page.Link
	Tabs  []page.Link
}

// trail returns the links down to the course and, if asked for, to the assignment.
func (s *scene) trail(toAssignment bool) []page.Link {
	trail := []page.Link{{Text: s.Course.GetTitle(), Path: s.CoursePath()}}
	if toAssignment {
		trail = append(trail, page.Link{Text: s.Assignment.GetTitle(), Path: s.AssignmentPath()})
	}
	return trail
}

// show answers with one of the main pages of the course or of the assignment.
func (s *scene) show(name string, d data) error {
	top := heading{Title: s.Course.GetTitle()}
	if a := s.Assignment; a != nil {
		top = heading{Title: a.GetTitle(), Badge: a.GetState(), Tone: stateTone(a.GetState()), Trail: s.trail(false)}
	}
	if s.IsStaff() {
		top.Tabs = s.tabs()
	}
	return s.showUnder(top, name, d)
}

// showUnder answers with a page that has a heading of its own.
func (s *scene) showUnder(top heading, name string, d data) error {
	d["Scene"] = s
	content, err := page.Render(templates, name, d)
	if err != nil {
		return err
	}
	body, err := page.Render(templates, "layout", data{"Scene": s, "Heading": top, "Content": content})
	if err != nil {
		return err
	}
	title := top.Title
	if i := slices.IndexFunc(top.Tabs, func(tab page.Link) bool { return tab.Current }); i > 0 {
		title = top.Tabs[i].Text + " · " + title
	}
	return s.Show(page.Page{
		Title:  title,
		Body:   body,
		Style:  style + formsStyle + feedback.SummaryStyle + datatable.Style,
		Script: formsScript + uploadScript + datatable.Script,
	})
}

// formView is a form as its template sees it.
type formView struct {
	web.FormView
	Scene *scene
}

// Form returns the view of one of the page's forms.
func (s *scene) Form(name string) formView { return formView{FormView: s.Visit.Form(name), Scene: s} }
