package pages

import (
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

func (pages) exports(s *scene) error { return s.show("export", data{}) }

func gradebookName(assignment, format string) string {
	if format == string(gradebook.JSON) {
		return assignment + ".json"
	}
	return assignment + "-" + format + ".csv"
}

func (p pages) export(v *web.Visit) (web.Outcome, error) {
	own, err := readRoster(v.Input)
	if err != nil {
		return web.Outcome{}, err
	}
	format := v.Input.Text("format")
	book, warning, err := p.client.Export(v.Context(), &coursev1.ExportGradebookRequest{
		Course: courseOf(v), Assignment: assignmentOf(v), Format: format, Roster: own.Data, Columns: own.Columns,
		CanvasColumn: v.Input.Text("canvas-column"), Partial: v.Input.Checked("partial"),
	})
	outcome := web.Outcome{
		Message: "The gradebook is ready.",
		File:    &web.File{Name: gradebookName(assignmentOf(v), format), Data: book},
	}
	if warning != "" {
		outcome.Warnings = []string{warning + "."}
	}
	return outcome, err
}

// gradebook is the export for a bookmark or a script, which needs no form.
func (p pages) gradebook(v *web.Visit) error {
	format := v.R.FormValue("format")
	request := &coursev1.ExportGradebookRequest{Course: courseOf(v), Assignment: assignmentOf(v), Format: format}
	book, _, err := p.client.Export(v.Context(), request)
	return save(v, gradebookName(assignmentOf(v), format), book, err)
}
