package pages

import (
	"encoding/base64"
	"fmt"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// rosterForm returns a form for staff that may bring a roster. It has room for one in base64.
func rosterForm(name string, act action) web.Form {
	f := form(name, staff(), act)
	f.MaxBytes = 2 * courses.MaxRosterBytes
	f.TooLarge = rosterTooLarge()
	return f
}

func rosterTooLarge() error {
	return status.Errorf(codes.ResourceExhausted, "a roster may take %d MiB", courses.MaxRosterBytes>>20)
}

// rosterFile is a roster that a form has brought. A preview carries it on, in hidden fields, to
// the form that applies it.
type rosterFile struct {
	Data []byte
	// Columns are the headers that the visitor has named, by field.
	Columns map[string]string
}

// readRoster returns a form's roster, which has no data if none was chosen.
func readRoster(in web.Input) (file rosterFile, err error) {
	if len(in.Files) > 0 {
		file.Data = in.Files[0].Data
		if len(file.Data) == 0 {
			return file, invalid("the file is empty")
		}
	} else if file.Data, err = base64.StdEncoding.DecodeString(in.Text("roster")); err != nil {
		return file, invalid("the form is damaged: choose the file again")
	}
	if len(file.Data) > courses.MaxRosterBytes {
		return file, rosterTooLarge()
	}
	file.Columns = map[string]string{}
	for name := range in.Values {
		if field, isColumn := strings.CutPrefix(name, "column-"); isColumn && in.Text(name) != "" {
			file.Columns[field] = in.Text(name)
		}
	}
	return file, nil
}

// rosterPreview is what importing a roster would do.
type rosterPreview struct {
	*coursev1.ImportRosterResponse
	File        rosterFile
	DropMissing bool
}

func (pages) roster(s *scene) error {
	if preview, previewed := s.Outcome().Value.(rosterPreview); previewed {
		return s.show("roster-preview", data{"Preview": preview})
	}
	return s.show("roster", data{})
}

func importRequest(v *web.Visit) (*coursev1.ImportRosterRequest, rosterFile, error) {
	file, err := readRoster(v.Input)
	if err == nil && len(file.Data) == 0 {
		err = invalid("choose the roster's file first")
	}
	return &coursev1.ImportRosterRequest{
		Course: courseOf(v), File: file.Data, Columns: file.Columns, DropMissing: v.Input.Checked("drop"),
	}, file, err
}

func (p pages) previewRoster(v *web.Visit) (web.Outcome, error) {
	request, file, err := importRequest(v)
	if err != nil {
		return web.Outcome{}, err
	}
	request.Preview = true
	changes, err := p.client.ImportRoster(v.Context(), request)
	return web.Outcome{
		Warnings: rosterWarnings(changes),
		Value:    rosterPreview{ImportRosterResponse: changes, File: file, DropMissing: request.GetDropMissing()},
	}, err
}

func (p pages) importRoster(v *web.Visit) (web.Outcome, error) {
	request, _, err := importRequest(v)
	if err != nil {
		return web.Outcome{}, err
	}
	done, err := p.client.ImportRoster(v.Context(), request)
	message := fmt.Sprintf("The roster is imported: %d added, %d changed", done.GetAdded(), done.GetUpdated())
	if request.GetDropMissing() {
		message += fmt.Sprintf(", %d dropped", done.GetMissing())
	}
	return web.Outcome{Next: coursePath(courseOf(v)) + "/people", Message: message + "."}, err
}

func rosterWarnings(imported *coursev1.ImportRosterResponse) (warnings []string) {
	if warning := courses.SeveralGroups(imported); warning != "" {
		warnings = append(warnings, warning)
	}
	for _, name := range imported.GetAssignmentsKeepingTeams() {
		warnings = append(
			warnings,
			name+" has submissions, so it keeps its teams until you change them on its Teams page.",
		)
	}
	return warnings
}
