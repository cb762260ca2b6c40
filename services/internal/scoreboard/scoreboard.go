// Package scoreboard shows a tournament's standings and cross table on a page.
package scoreboard

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strconv"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/page"
	"github.com/palestra-arena/palestra/services/internal/report"
	"github.com/palestra-arena/palestra/services/internal/tournament"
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
func Export(w io.Writer, s *refereev1.Standings) error {
	body, err := page.Render(templates, "file", newBoard(s, nil))
	if err != nil {
		return err
	}
	return page.Page{Title: s.GetName(), Body: body, Style: Style}.Write(w)
}

// Body returns the tables for a page. Each entrant's name leads where link says.
func Body(s *refereev1.Standings, link func(agent string) string) (template.HTML, error) {
	return page.Render(templates, "tables", newBoard(s, link))
}

type board struct {
	*refereev1.Standings
	ByMaps bool
	Rows   []row
	Axis   axis
	Cross  crossTable
	// Failed is whether any entrant has failures, and so whether to have their column.
	Failed bool
}

type row struct {
	*refereev1.Standing
	Link, Failures string
	Score          string // knights: the share of the points
	Bar            *bar
	// Figures are the Elo rating; or the points, the map, the missions and the deaths.
	Figures []figure
}

type figure struct{ Value, Margin string }

func newBoard(s *refereev1.Standings, link func(agent string) string) board {
	b := board{Standings: s, ByMaps: s.GetFormat() == tournament.Maps, Cross: newCrossTable(s)}
	var estimates []*refereev1.Estimate
	for _, standing := range s.GetStandings() {
		r := row{Standing: standing, Failures: report.Failures(standing.GetFailures())}
		if link != nil {
			r.Link = link(standing.GetAgent())
		}
		if b.ByMaps {
			estimates = append(estimates, standing.GetMeans()["points"])
			for _, name := range []string{"points", "map_percent", "missions", "deaths"} {
				r.Figures = append(r.Figures, newFigure(standing.GetMeans()[name], "%.2f", 2))
			}
		} else {
			estimates = append(estimates, standing.GetElo())
			r.Figures = []figure{newFigure(standing.GetElo(), "%+.0f", 0)}
			r.Score = fmt.Sprintf("%.1f%%", 100*standing.GetPoints()/float64(max(1, standing.GetGames())))
		}
		b.Rows, b.Failed = append(b.Rows, r), b.Failed || len(standing.GetFailures()) > 0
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
