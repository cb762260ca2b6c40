package pages

import (
	"crypto/rand"
	"maps"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// templateOf returns the files of the template that the page's address names, or nil if it names none.
func (p pages) templateOf(v *web.Visit) (folder, error) {
	name := v.R.URL.Query().Get("template")
	if name == "" {
		return nil, nil
	}
	files, err := assignment.Template(p.games, name, rand.Reader)
	if err != nil {
		return nil, status.Error(codes.NotFound, err.Error())
	}
	return files, nil
}

func (p pages) newAssignment(s *scene) error {
	example, err := p.templateOf(s.Visit)
	if err != nil {
		return err
	}
	d := data{
		"Templates": assignment.Templates(p.games),
		"Template":  s.R.URL.Query().Get("template"),
		"Terms":     termFields{Zone: s.Course.GetZone(), Counts: "last", Leaderboard: true},
		"MaxBytes":  assignment.MaxBytes,
	}
	if example != nil {
		d["Documents"] = example.documents()
	}
	return s.showUnder(heading{Title: "Publish an assignment", Trail: s.trail(false)}, "publish", d)
}

func (p pages) publish(v *web.Visit) (web.Outcome, error) {
	s, err := p.enter(v, courseOf(v), "")
	if err != nil {
		return web.Outcome{}, err
	}
	name := v.Input.Text("name")
	if s.find(name) != nil {
		return web.Outcome{}, status.Errorf(codes.AlreadyExists, "there is an assignment called %s already", name)
	}
	terms, err := readTerms(v.Input, termFields{})
	if err != nil {
		return web.Outcome{}, err
	}
	files, err := p.templateOf(v)
	if err == nil && files == nil {
		files, err = readFolder(v.Input.Files)
	}
	if err != nil {
		return web.Outcome{}, err
	}
	files.edit(v.Input)
	archive, err := files.zip()
	if err != nil {
		return web.Outcome{}, err
	}
	request := &coursev1.PublishAssignmentRequest{Course: courseOf(v), Assignment: name, Terms: terms}
	published, err := p.client.Publish(v.Context(), request, archive)
	outcome := web.Outcome{
		Next:     s.PathOf(name),
		Message:  "The assignment is published.",
		Warnings: published.GetWarnings(),
	}
	return outcome, files.locate(err)
}

// storedFolder returns all the files of the visit's assignment.
func (p pages) storedFolder(v *web.Visit) (folder, error) {
	request := &coursev1.GetHandoutRequest{Course: courseOf(v), Assignment: assignmentOf(v), WithHidden: true}
	archive, err := courses.Download(v.Context(), p.client.GetHandout, request)
	if err != nil {
		return nil, err
	}
	return readFolder([]web.File{{Name: "assignment.zip", Data: archive}})
}

func (p pages) files(s *scene) error {
	stored, err := p.storedFolder(s.Visit)
	if err != nil {
		return err
	}
	return s.show("files", data{
		"Documents": stored.documents(), "Names": slices.Sorted(maps.Keys(stored)), "MaxBytes": assignment.MaxBytes,
	})
}

func (p pages) editFiles(v *web.Visit) (web.Outcome, error) {
	files, err := p.storedFolder(v)
	if err != nil {
		return web.Outcome{}, err
	}
	files.edit(v.Input)
	return p.saveFiles(v, files)
}

func (p pages) replaceFiles(v *web.Visit) (web.Outcome, error) {
	files, err := readFolder(v.Input.Files)
	if err != nil {
		return web.Outcome{}, err
	}
	return p.saveFiles(v, files)
}

// saveFiles gives an assignment new files. If marks rest on the old ones, it starts a regrade instead.
func (p pages) saveFiles(v *web.Visit, files folder) (web.Outcome, error) {
	archive, err := files.zip()
	if err != nil {
		return web.Outcome{}, err
	}
	course, name := courseOf(v), assignmentOf(v)
	if _, err := p.enter(v, course, name); err != nil { // It may have been deleted.
		return web.Outcome{}, err
	}
	saved, err := p.client.Publish(
		v.Context(),
		&coursev1.PublishAssignmentRequest{Course: course, Assignment: name},
		archive,
	)
	if status.Code(err) != codes.FailedPrecondition {
		return web.Outcome{Message: "The files are saved.", Warnings: saved.GetWarnings()}, files.locate(err)
	}
	err = p.client.Regrade(v.Context(), &coursev1.StartRegradeRequest{Course: course, Assignment: name}, archive)
	return web.Outcome{
		Next:    assignmentPath(course, name) + "/regrade",
		Message: "There are submissions, so the new files take effect when you apply this regrade.",
	}, err
}
