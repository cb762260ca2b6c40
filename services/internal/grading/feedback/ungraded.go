package feedback

import (
	"html/template"
	"io"

	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

var ungradedPage = template.Must(template.New("ungraded").Parse(`
<h1>{{.Report.Assignment}} <span class="badge warn">no mark yet</span></h1>
<p class="muted">{{.Student}}</p>
{{with .Report.Problem}}<div class="notice bad">
  <p><strong>The submission could not be graded.</strong></p>
  <pre>{{.Cause}}</pre>
</div>{{end}}
<p>This is not a zero. Ask your teacher what to do.</p>
`))

// WriteUngradedPage is WritePage for work that has no mark. It shows the cause, and no points.
func (v View) WriteUngradedPage(w io.Writer) error {
	v.Report = v.Report.For(v.Audience)
	body, err := page.Render(ungradedPage, "ungraded", v)
	if err != nil {
		return err
	}
	return page.Page{Title: v.Report.Assignment + ": " + v.Student, Body: body}.Write(w)
}
