package feedback

import (
	_ "embed"
	"html/template"
	"io"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/ui/datatable"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

const (
	bands       = 10 // of the chart that shows the spread of marks
	maxFailures = 15

	// The chart's units, as in its template.
	bandWidth   = 40
	chartHeight = 100
)

// SummaryStyle is for a page that has a Summary's Body. So is package datatable.
//
//go:embed summary.css
var SummaryStyle string

// Summary is a class at a glance, for staff.
type Summary struct {
	Title string
	Rows  []gradebook.Row
	// Attention lists what the teacher must deal with.
	Attention []string
	// Link returns the address of a row's report, or nothing.
	Link func(gradebook.Row) string

	// Causes counts the failures.
	Causes
}

// Body returns the summary for a page that shows the title and what needs attention by itself.
func (s *Summary) Body() (template.HTML, error) { return page.Render(pages, "summary", s.view()) }

func (s *Summary) view() summaryView {
	view := summaryView{Summary: s}
	for _, row := range s.Rows {
		if row.Score != nil {
			view.Scores = append(view.Scores, *row.Score)
			view.MaxScore = max(view.MaxScore, row.MaxScore)
		}
	}
	slices.Sort(view.Scores)
	return view
}

// WritePage writes the summary as a page that needs no other file.
func (s *Summary) WritePage(w io.Writer) error {
	body, err := page.Render(pages, "summary-page", s.view())
	if err != nil {
		return err
	}
	return page.Page{
		Title:  s.Title,
		Body:   body,
		Style:  SummaryStyle + datatable.Style,
		Script: datatable.Script,
	}.Write(
		w,
	)
}

// summaryView has the values that the page's template uses.
type summaryView struct {
	*Summary
	Scores   []float64 // in order
	MaxScore float64
}

func (v summaryView) Link(row gradebook.Row) string { return v.Summary.Link(row) }

func (v summaryView) HasTeams() bool {
	return slices.ContainsFunc(v.Rows, func(row gradebook.Row) bool { return row.Student.Team != "" })
}

func (v summaryView) Mean() float64 { return mean(v.Scores) }

// Quantile returns the score below which a share of the class lies. It interpolates
// between neighbouring scores.
func (v summaryView) Quantile(share float64) float64 {
	position := share * float64(len(v.Scores)-1)
	index := int(position)
	below := v.Scores[index]
	above := v.Scores[min(index+1, len(v.Scores)-1)]
	return assignment.Round(below + (above-below)*(position-float64(index)))
}

// band is a bar of the chart: a range of marks, and how many students are in it.
type band struct {
	From, To     float64
	Count        int
	Left, Height int
}

func (b band) Top() int { return chartHeight - b.Height }

// Spread returns the tenths of the marks, from the lowest.
func (v summaryView) Spread() []band {
	spread := make([]band, bands)
	for i := range spread {
		spread[i].From = assignment.Round(v.MaxScore * float64(i) / bands)
		spread[i].To = assignment.Round(v.MaxScore * float64(i+1) / bands)
		spread[i].Left = i * bandWidth
	}
	at, tallest := 0, 0
	for _, score := range v.Scores {
		for at < bands-1 && score >= spread[at].To {
			at++
		}
		spread[at].Count++
		tallest = max(tallest, spread[at].Count)
	}
	for i, b := range spread {
		spread[i].Height = max(1, b.Count*chartHeight/tallest)
	}
	return spread
}

type caseLine struct {
	Name        string
	MaxScore    float64
	Full, Empty int
	scores      []float64
}

func (c caseLine) Mean() float64 { return mean(c.scores) }

func (v summaryView) Cases() []caseLine {
	var lines []caseLine
	for _, row := range v.Rows {
		for _, part := range row.Parts {
			i := slices.IndexFunc(lines, func(l caseLine) bool { return l.Name == part.Name })
			if i < 0 {
				i = len(lines)
				lines = append(lines, caseLine{Name: part.Name, MaxScore: part.MaxScore})
			}
			lines[i].scores = append(lines[i].scores, part.Score)
			switch part.Score {
			case part.MaxScore:
				lines[i].Full++
			case 0:
				lines[i].Empty++
			}
		}
	}
	return lines
}

func (v summaryView) Failures() []*failure {
	common := v.commonestFirst()
	return common[:min(len(common), maxFailures)]
}

func mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return assignment.Round(sum / float64(len(values)))
}
