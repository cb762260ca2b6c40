package feedback_test

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
)

func crashed(cause string) grading.Report {
	match := grading.Match{Title: "valley30", Status: "crashed", Cause: cause, Log: "]]><b>\x00", Value: 12.5}
	return grading.Report{Assignment: "P2", Cases: []grading.Case{
		{
			Name:        "Open",
			Score:       4,
			MaxScore:    4,
			Metric:      "map_percent",
			Explanation: "Enough.",
			Matches:     []grading.Match{match, match},
		},
		{Name: "Shut", Hidden: true, Score: 1, MaxScore: 6, Explanation: "Little."},
	}}.Adjusted(grading.Adjustment{Kind: grading.Penalty, Value: 10, Reason: "100% late"})
}

func TestText(t *testing.T) {
	const want = `Open: 4 of 4
  valley30: map percentage 12.5 (crashed: it exited)
    | ]]><b>` + "\x00" + `
  valley30: map percentage 12.5 (crashed: it exited)
  Enough.
10% is taken off: 100% late
P2: 3.6 of 4 on the visible cases
`
	if got := feedback.Text(crashed("it exited"), grading.BeforeRelease); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestJUnitIsWellFormedWhateverAnAgentPrints(t *testing.T) {
	var text strings.Builder
	var suites struct {
		Cases []struct {
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := feedback.WriteJUnit(&text, crashed("it exited")); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(text.String()), &suites); err != nil {
		t.Fatal(err)
	}
	if c := suites.Cases; len(c) != 2 || c[0].Failure != nil || c[1].Failure == nil || c[1].Name != "Hidden case 1" {
		t.Errorf("got %s", &text)
	}
}

func TestSummary(t *testing.T) {
	summary := feedback.Summary{
		Link: func(gradebook.Row) string { return "" },
		Rows: []gradebook.Row{{Status: "missing", MaxScore: 10}},
	}
	for _, score := range []float64{0, 5, 5.5, 10} {
		summary.Rows = append(
			summary.Rows,
			gradebook.Row{
				Score:    &score,
				MaxScore: 10,
				Parts:    []gradebook.Part{{Name: "Open", Score: score, MaxScore: 10}},
			},
		)
	}
	for _, cause := range []string{"on turn 3, it exited", "on turn 200, it exited", "a segfault"} {
		summary.Count(crashed(cause))
	}
	body, err := summary.Body()
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(body), " ")), " ")
	for _, want := range []string{
		"Marked 4 of 5 Mean 5.13 / 10 Median 5.25 Middle half 3.75 to 6.63 Range 0 to 10",
		"Open 5.13 / 10 1 1", "2 crashed on turn 3, it exited 1 crashed a segfault",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %s", want, text)
		}
	}
	const chart = "0 to 1: 1. 1 to 2: 0. 2 to 3: 0. 3 to 4: 0. 4 to 5: 0. 5 to 6: 2. 6 to 7: 0. 7 to 8: 0. 8 to 9: 0. 9 to 10: 1."
	if !strings.Contains(string(body), chart) {
		t.Errorf("the chart does not say %q in %s", chart, body)
	}
}
