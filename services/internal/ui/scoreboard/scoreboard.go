// Package scoreboard shows a tournament's standings and cross table on a page.
package scoreboard

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strconv"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/tournament"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

var (
	//go:embed scoreboard.html
	text      string
	templates = template.Must(template.New("").Parse(text))

	// Style is what a page with a Body needs.
	//go:embed scoreboard.css
	Style string
)

// Export writes standings as one page that needs nothing else.
func Export(standings tournament.Report, w io.Writer) error {
	noLink := func(Games) string { return "" }
	body, err := page.Render(templates, "file", newBoard(standings, noLink))
	if err != nil {
		return err
	}
	return page.Page{Title: standings.Standings.GetName(), Body: body, Style: Style}.Write(w)
}

// Games are an entrant's games: all of them, or those against one opponent or on one scenario.
type Games struct{ Agent, Opponent, Scenario string }

// Body returns the tables for a page. The function link gives the address of a list of games.
func Body(standings tournament.Report, link func(Games) string) (template.HTML, error) {
	return page.Render(templates, "tables", newBoard(standings, link))
}

// board is what the templates show.
type board struct {
	*refereev1.Standings
	// Teams is true if each entrant plays alone, and false if they are rivals.
	Teams bool
	// Metrics are the headings of a team's metrics, and Scenario is the game's word for one.
	Metrics  []string
	Scenario string
	Rows     []row
	Axis     axis
	Cross    crossTable
	// Failed is whether any entrant has failures, and so whether to have their column.
	Failed bool
}

type row struct {
	*refereev1.Standing
	Link, Failures string
	Score          string // a rival's share of the points
	Bar            *bar
	// Figures are a rival's Elo rating, or a team's points and then each of its metrics.
	Figures []figure
}

type figure struct{ Value, Margin string }

func newBoard(standings tournament.Report, link func(Games) string) board {
	s := standings.Standings
	means := standings.Means()
	b := board{Standings: s, Teams: standings.Game.Mode == game.Team, Scenario: standings.Game.Scenario.One}
	b.Cross = newCrossTable(s.GetCrossTable(), b.Teams, link)
	for _, metric := range means[1:] {
		b.Metrics = append(b.Metrics, cases.Title(language.English).String(metric.Label))
	}

	var estimates []*refereev1.Estimate // what each row's bar shows
	for _, standing := range s.GetStandings() {
		r := row{Standing: standing, Failures: game.FailureCounts(standing.GetFailures())}
		r.Link = link(Games{Agent: standing.GetAgent()})
		if b.Teams {
			estimates = append(estimates, standing.GetMeans()[means[0].Name])
			for _, mean := range means {
				r.Figures = append(r.Figures, newFigure(standing.GetMeans()[mean.Name], "%.2f", 2))
			}
		} else {
			estimates = append(estimates, standing.GetElo())
			r.Figures = []figure{newFigure(standing.GetElo(), "%+.0f", 0)}
			r.Score = tournament.Score(standing)
		}
		b.Rows = append(b.Rows, r)
		b.Failed = b.Failed || len(standing.GetFailures()) > 0
	}
	b.Axis = newAxis(estimates)
	for i, estimate := range estimates {
		b.Rows[i].Bar = b.Axis.bar(estimate)
	}
	return b
}

func newFigure(e *refereev1.Estimate, format string, decimals int) figure {
	if e == nil {
		return figure{Value: "–"}
	}
	f := figure{Value: fmt.Sprintf(format, e.GetValue())}
	if e.Margin != nil {
		f.Margin = strconv.FormatFloat(e.GetMargin(), 'f', decimals, 64)
	}
	return f
}
