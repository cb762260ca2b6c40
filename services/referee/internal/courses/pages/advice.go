package pages

import (
	"cmp"
	"html/template"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

// command matches a command that the API's advice names, with its verb.
var command = regexp.MustCompile("`palestra (?:course|assignment) (\\w+)[^`]*`")

// needs matches what a match waits for, such as "a worker with java+sandbox".
var needs = regexp.MustCompile(`a worker with ([\w+-]+)`)

// plainNeeds rewords what a text says of a worker's abilities, as in "a worker that has Java and a sandbox".
func plainNeeds(text string) string {
	return needs.ReplaceAllStringFunc(text, func(found string) string {
		var words []string
		for name := range strings.SplitSeq(needs.FindStringSubmatch(found)[1], "+") {
			switch name {
			case ability.GameProtocol: // Only a worker of an old release lacks it.
			case ability.Sandbox:
				words = append(words, "a sandbox")
			default:
				words = append(words, starter.Title(name))
			}
		}
		if words == nil {
			return "a worker"
		}
		return "a worker that has " + english.WordSeries(words, "and")
	})
}

// Advice returns a line from the API, which is worded for the terminal, as it reads on a page. A
// command becomes a link to the page that does its job. The line is about the named assignment.
func (s *scene) Advice(assignment, line string) template.HTML {
	line = strings.NewReplacer(
		"export with --partial", "choose to leave them empty",
		"--column email=HEADER", "“Name the columns” below",
		"--column team=HEADER", "“Name the columns” below",
	).Replace(plainNeeds(line))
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
