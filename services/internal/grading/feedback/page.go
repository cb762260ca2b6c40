// Package feedback writes a report as a page, as text, or as the result file of Gradescope,
// Classroom 50 or JUnit. Each function takes the whole report, and leaves out what its
// audience may not see.
package feedback

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

var (
	//go:embed pages.html
	pagesText string
	pages     = template.Must(template.New("").Funcs(template.FuncMap{
		"meaning": Meaning, "tone": tone, "address": address, "adjustment": describeAdjustment,
	}).Parse(pagesText))
)

// View is a report as one audience sees it.
type View struct {
	Report   grading.Report
	Audience grading.Audience
	Student  string
	// NotAMark calls the total "Points". It is for a report of one submission among several, or of a team's.
	NotAMark bool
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
	return page.Render(pages, "report", v)
}

// WritePage writes the view as a page that needs no other file.
func (v View) WritePage(w io.Writer) error {
	body, err := v.Body()
	if err != nil {
		return err
	}
	return page.Page{Title: v.Report.Assignment + ": " + v.Student, Body: body}.Write(w)
}

func address(of func(grading.Match) string, m grading.Match) string {
	if of == nil || m.Key == "" {
		return ""
	}
	return of(m)
}

// Meaning returns a status in a few plain words.
func Meaning(status string) string {
	meanings := map[string]string{
		referee.StatusTimeout:     "ran out of time",
		referee.StatusIllegal:     "illegal actions",
		referee.StatusNoStart:     "did not start",
		referee.StatusBuildFailed: "did not build",
		referee.StatusLimit:       "passed a limit",
		grading.StatusRejected:    "not accepted",
		grading.StatusOverBudget:  "not played",
	}
	return cmp.Or(meanings[status], status)
}

func tone(status string) string {
	if status == referee.StatusOK {
		return "good"
	}
	return "bad"
}

func describeAdjustment(a grading.Adjustment) string {
	change := map[grading.AdjustmentKind]string{
		grading.Penalty: "%g%% is taken off", grading.Add: "%+g points", grading.Set: "The mark is set to %g",
	}[a.Kind]
	if a.Reason == "" {
		return fmt.Sprintf(change, a.Value)
	}
	return fmt.Sprintf(change+": %s", a.Value, a.Reason)
}
