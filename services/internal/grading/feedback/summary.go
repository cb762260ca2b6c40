package feedback

import (
	"html/template"
	"io"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

const (
	bands       = 10 // of the table that shows the spread of marks
	maxFailures = 15
)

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

// Body returns the summary as the body of a page.
func (s *Summary) Body() (template.HTML, error) {
	view := summaryView{Summary: s}
	for _, row := range s.Rows {
		if row.Score != nil {
			view.Scores = append(view.Scores, *row.Score)
			view.MaxScore = max(view.MaxScore, row.MaxScore)
		}
	}
	slices.Sort(view.Scores)
	return page.Render(pages, "summary", view)
}

// WritePage writes the summary as a page that needs no other file.
func (s *Summary) WritePage(w io.Writer) error {
	body, err := s.Body()
	if err != nil {
		return err
	}
	return page.Page{Title: s.Title, Body: body}.Write(w)
}

// summaryView has the values that the page's template uses.
type summaryView struct {
	*Summary
	Scores   []float64 // in order
	MaxScore float64
}

func (v summaryView) Link(row gradebook.Row) string { return v.Summary.Link(row) }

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

type band struct {
	From, To float64
	Count    int
}

// Spread returns the tenths of the marks, from the highest.
func (v summaryView) Spread() []band {
	spread := make([]band, bands)
	for i := range spread {
		spread[i].From = assignment.Round(v.MaxScore * float64(bands-1-i) / bands)
		spread[i].To = assignment.Round(v.MaxScore * float64(bands-i) / bands)
	}
	for _, score := range v.Scores {
		i := slices.IndexFunc(spread, func(b band) bool { return score >= b.From })
		spread[i].Count++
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
