// Package pages is the pages of courses, for students and staff. Like the rest of
// the site, it only calls the API with the visitor's token, and so decides nothing.
package pages

import (
	"net/url"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

type pages struct {
	games  game.Catalog
	client courses.Client
}

// Who may open a page or send a form.
func admins() []string   { return []string{string(access.Admin)} }
func staff() []string    { return append(admins(), string(access.Staff)) }
func students() []string { return []string{string(access.Student)} }
func everyone() []string { return append(staff(), students()...) }

// Add puts the pages on a site. The connection must not bring a token of its own.
func Add(site *web.Site, conn grpc.ClientConnInterface, games game.Catalog) {
	p := pages{games: games, client: courses.New(conn)}
	site.Link("Courses", "/courses", everyone()...)
	site.HandlePage("/courses", p.courses, form("create", admins(), p.createCourse))
	p.addCourse(site, "/courses/{course}")
	p.addAssignment(site, "/courses/{course}/assignments/{assignment}")
	site.HandlePage("/submissions/{id}", p.submission)
	site.Handle("GET /submissions/{id}/files.zip", p.submissionFiles)
	site.HandlePage("/submissions/{id}/replays/{key}", p.replay)
}

func (p pages) addCourse(site *web.Site, path string) {
	site.HandlePage(path, p.in(everyone(), p.course))
	site.HandlePage(path+"/people", p.in(staff(), p.people),
		form("links", staff(), p.issueMissingLinks),
		form("add-staff", admins(), p.addStaff),
		form("remove-staff", admins(), p.removeStaff))
	site.HandlePage(path+"/roster", p.in(staff(), p.roster),
		rosterForm("preview", p.previewRoster),
		rosterForm("import", p.importRoster))
	site.HandlePage(path+"/student", p.in(everyone(), p.student),
		form("link", staff(), p.replaceLink),
		form("revoke", staff(), p.revokeLink),
		form("erase", admins(), p.erase))
	site.HandlePage(path+"/publish", p.in(staff(), p.newAssignment), folderForm("publish", p.publish))
	site.HandlePage(path+"/queue", p.in(staff(), p.queue),
		form("", staff(), p.retry),
		form("drop", staff(), p.drop))
	site.HandlePage(path+"/audit", p.in(staff(), p.audit))
	site.HandlePage(path+"/settings", p.in(admins(), p.settings),
		form("archive", admins(), p.archive),
		form("delete", admins(), p.deleteCourse))
}

func (p pages) addAssignment(site *web.Site, path string) {
	site.HandlePage(path, p.in(everyone(), p.assignment),
		p.uploadForm(),
		form("release", staff(), p.release),
		form("extend", staff(), p.extend),
		form("override", staff(), p.override))
	site.HandlePage(path+"/preview", p.in(staff(), p.task))
	site.HandlePage(path+"/leaderboard", p.in(everyone(), p.leaderboard))
	site.HandlePage(path+"/terms", p.in(staff(), p.terms),
		form("terms", staff(), p.changeTerms),
		form("delete", staff(), p.deleteAssignment))
	site.HandlePage(path+"/files", p.in(staff(), p.files),
		folderForm("edit", p.editFiles),
		folderForm("replace", p.replaceFiles))
	site.HandlePage(path+"/regrade", p.in(staff(), p.regrade),
		form("start", staff(), p.startRegrade),
		form("finish", staff(), p.finishRegrade))
	site.HandlePage(path+"/teams", p.in(staff(), p.teams),
		rosterForm("preview", p.previewTeams),
		rosterForm("apply", p.applyTeams))
	site.HandlePage(path+"/export", p.in(staff(), p.exports), rosterForm("export", p.export))

	site.Handle("GET "+path+"/handout.zip", p.handout)
	site.Handle("GET "+path+"/gradebook", p.gradebook)
	site.Handle("GET "+path+"/starters/{language}", p.starter)
	site.Handle("GET "+path+"/attachments/{path...}", p.attachment)
}

// action is what a form does.
type action func(*web.Visit) (web.Outcome, error)

func form(name string, roles []string, act action) web.Form {
	return web.Form{Name: name, Roles: roles, Act: act}
}

func courseOf(v *web.Visit) string     { return v.R.PathValue("course") }
func assignmentOf(v *web.Visit) string { return v.R.PathValue("assignment") }

func coursePath(course string) string { return "/courses/" + url.PathEscape(course) }

func assignmentPath(course, assignment string) string {
	return coursePath(course) + "/assignments/" + url.PathEscape(assignment)
}

func invalid(format string, args ...any) error {
	return status.Errorf(codes.InvalidArgument, format, args...)
}

// confirm returns an error unless the visitor has typed the name of what a form would remove.
func confirm(v *web.Visit, name string) error {
	if v.Input.Text("confirm") != name {
		return invalid("nothing was removed: to confirm it, type %s", name)
	}
	return nil
}
