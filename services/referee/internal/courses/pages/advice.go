package pages

import (
	"cmp"
	"html/template"
	"regexp"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

// command matches a command that the API's advice names, with its verb.
var command = regexp.MustCompile("`palestra (?:course|assignment) (\\w+)[^`]*`")

// Advice returns a line from the API, which is worded for the terminal, as it reads on a page. A
// command becomes a link to the page that does its job. The line is about the named assignment.
func (s *scene) Advice(assignment, line string) template.HTML {
	line = strings.NewReplacer(
		"export with --partial", "choose to leave them empty",
		"--column email=HEADER", "“Name the columns” below",
		"--column team=HEADER", "“Name the columns” below",
	).Replace(line)
	base := s.PathOf(cmp.Or(assignment, s.Assignment.GetName()))
	links := map[string]page.Link{
		"marks":    {Text: "the class page", Path: base},
		"override": {Text: "the form on their page", Path: base + "#students"},
		"publish":  {Text: "the Terms page", Path: base + "/terms"},
		"regrade":  {Text: "the Regrade page", Path: base + "/regrade"},
		"teams":    {Text: "the Teams page", Path: base + "/teams"},
		"queue":    {Text: "the Queue page", Path: s.CoursePath() + "/queue"},
	}
	escape := template.HTMLEscapeString
	return template.HTML(command.ReplaceAllStringFunc(escape(line), func(named string) string {
		link, hasPage := links[command.FindStringSubmatch(named)[1]]
		if !hasPage {
			return "<code>" + strings.Trim(named, "`") + "</code>"
		}
		return `<a href="` + escape(link.Path) + `">` + link.Text + "</a>"
	}))
}
