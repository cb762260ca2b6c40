// Package feedback writes a report as a page, as text, or as the result file of Gradescope,
// Classroom 50 or JUnit. Each function takes the whole report, and leaves out what its
// audience may not see.
package feedback

import (
	"embed"
	"html/template"
	"io"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

var (
	//go:embed *.html
	files embed.FS
	pages = template.Must(template.New("").Funcs(template.FuncMap{
		"meaning": Meaning, "tone": Tone, "address": address, "adjustment": describeAdjustment,
		"language": starter.Title, "metric": metricWords, "explanation": explanation, "capitalize": capitalize,
	}).ParseFS(files, "*.html"))
)

// View is a report as one audience sees it.
type View struct {
	Report   grading.Report
	Audience grading.Audience
	Student  string
	// NotAMark calls the total "Points". It is for a report of one submission among several, or of a team's.
	NotAMark bool
	// Previous, if set, is the report of the submission before. The page shows the change from it.
	Previous *grading.Report
	// Replay and Record, if set, return the address of a match's replay and of its
	// record, or nothing. They are asked only of matches that the audience may see.
	Replay, Record func(grading.Match) string
}

// Body returns the view as the body of a page. For work that has no mark, it shows the
// cause and no points.
func (v View) Body() (template.HTML, error) {
	v.Report = v.Report.For(v.Audience)
	if v.Report.NoMark {
		return page.Render(pages, "ungraded", v)
	}
	return page.Render(pages, "report", reportView{v})
}

// Details is Body without its heading, for a page that has its own.
func (v View) Details() (template.HTML, error) {
	v.Report = v.Report.For(v.Audience)
	return page.Render(pages, "details", reportView{v})
}

// WritePage writes the view as a page that needs no other file.
func (v View) WritePage(w io.Writer) error {
	body, err := v.Body()
	if err != nil {
		return err
	}
	return page.Page{Title: v.Report.Assignment + ": " + v.Student, Body: body}.Write(w)
}

// reportView has the values that a report's template uses.
type reportView struct{ View }

// ForStaff reports whether the page may tell how the submission was run.
func (v reportView) ForStaff() bool { return v.Audience == grading.Staff }

// Change returns the change in the total, or nil unless both reports are out of the same points.
func (v reportView) Change() *change {
	if v.Previous == nil {
		return nil
	}
	before := v.Previous.For(v.Audience)
	if before.MaxScore != v.Report.MaxScore {
		return nil
	}
	return changeOf(before.Score, v.Report.Score)
}

// ChangeIn returns the change in a case's points, or nil if the report before does not have the case.
func (v reportView) ChangeIn(c grading.Case) *change {
	for _, before := range v.Previous.For(v.Audience).Cases {
		if before.Name == c.Name {
			return changeOf(before.Score, c.Score)
		}
	}
	return nil
}

func address(of func(grading.Match) string, m grading.Match) string {
	if of == nil || m.Key == "" {
		return ""
	}
	return of(m)
}
