package pages

import (
	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// teamsPreview is what other teams would change in an assignment. With no file, they are the roster's.
type teamsPreview struct {
	*coursev1.ChangeTeamsResponse
	File rosterFile
}

func (p pages) teams(s *scene) error {
	preview, previewed := s.Outcome().Value.(teamsPreview)
	if !previewed {
		request := &coursev1.ChangeTeamsRequest{Course: s.Course.GetName(), Assignment: s.Assignment.GetName()}
		changes, err := p.client.ChangeTeams(s.Context(), request)
		if err != nil {
			return err
		}
		preview.ChangeTeamsResponse = changes
	}
	return s.show("teams", data{"Preview": preview})
}

func teamsRequest(v *web.Visit, file rosterFile) *coursev1.ChangeTeamsRequest {
	return &coursev1.ChangeTeamsRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), File: file.Data, Columns: file.Columns,
	}
}

func (p pages) previewTeams(v *web.Visit) (web.Outcome, error) {
	file, err := readRoster(v.Input)
	if err != nil {
		return web.Outcome{}, err
	}
	changes, err := p.client.ChangeTeams(v.Context(), teamsRequest(v, file))
	return web.Outcome{Value: teamsPreview{ChangeTeamsResponse: changes, File: file}}, err
}

func (p pages) applyTeams(v *web.Visit) (web.Outcome, error) {
	file, err := readRoster(v.Input)
	if err != nil {
		return web.Outcome{}, err
	}
	request := teamsRequest(v, file)
	request.Apply = true
	done, err := p.client.ChangeTeams(v.Context(), request)
	return web.Outcome{
		Next:    assignmentPath(courseOf(v), assignmentOf(v)),
		Message: "The teams are changed, for " + english.Plural(len(done.GetChanges()), "student.", "students."),
	}, err
}
