package feedback

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
)

// WriteGradescope writes results.json. Hidden cases have their points and no more,
// which Gradescope shows once the marks are published.
func WriteGradescope(w io.Writer, whole grading.Report) error {
	type test struct {
		Name       string  `json:"name"`
		Score      float64 `json:"score"`
		MaxScore   float64 `json:"max_score"`
		Output     string  `json:"output,omitempty"`
		Visibility string  `json:"visibility"`
	}
	r := whole.For(grading.AfterRelease)
	tests := []test{}
	for _, c := range r.Cases {
		visibility := "visible"
		if c.Hidden {
			visibility = "after_published"
		}
		tests = append(tests, test{c.Name, c.Score, c.MaxScore, caseText(c), visibility})
	}
	return writeJSON(w, map[string]any{
		"score": r.Score, "tests": tests, "output": overview(whole.For(grading.BeforeRelease)), "stdout_visibility": "hidden",
		// Otherwise what an agent printed would be shown as HTML.
		"output_format": "text", "test_output_format": "text", "test_name_format": "text",
	})
}

// WriteClassroom50 writes result.json, whose points are whole numbers, from the visible
// cases. Getenv gives the variables that its runner sets.
func WriteClassroom50(w io.Writer, whole grading.Report, getenv func(string) string, now time.Time) error {
	type test struct {
		Name     string `json:"test-name"`
		Passed   bool   `json:"passed"`
		Score    int    `json:"score"`
		MaxScore int    `json:"max-score"`
		Output   string `json:"output,omitempty"`
	}
	r := whole.For(grading.BeforeRelease)
	tests, score, most := []test{}, 0, 0
	for _, c := range r.Cases {
		t := test{c.Name, c.Score >= c.MaxScore, int(math.Round(c.Score)), int(math.Round(c.MaxScore)), problemText(r.Problem) + caseText(c)}
		tests, score, most = append(tests, t), score+t.Score, most+t.MaxScore
	}
	return writeJSON(w, map[string]any{
		"schema": "classroom50/result/v1", "classroom": getenv("CLASSROOM"), "assignment": getenv("ASSIGNMENT"),
		"submission": getenv("SUBMISSION_TAG"), "commit": getenv("COMMIT_URL"), "release": getenv("RELEASE_URL"),
		"review": cmp.Or(getenv("REVIEW_URL"), getenv("COMMIT_URL")),
		// The runner puts its own values in these three.
		"assignment_type": "individual", "owner": cmp.Or(getenv("GITHUB_ACTOR"), "student"), "datetime": now.UTC().Format(time.RFC3339),
		"score": score, "max-score": most, "tests": tests,
	})
}

// WriteJUnit writes each case as a test, which fails if it misses any of its points.
func WriteJUnit(w io.Writer, whole grading.Report) error {
	type failure struct {
		Message string `xml:"message,attr"`
	}
	type testCase struct {
		Name    string   `xml:"name,attr"`
		Class   string   `xml:"classname,attr"`
		Failure *failure `xml:"failure"`
		Output  string   `xml:"system-out,omitempty"`
	}
	r := whole.For(grading.AfterRelease)
	var suites struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   struct {
			Name     string     `xml:"name,attr"`
			Tests    int        `xml:"tests,attr"`
			Failures int        `xml:"failures,attr"`
			Cases    []testCase `xml:"testcase"`
		} `xml:"testsuite"`
	}
	suite := &suites.Suite
	suite.Name, suite.Tests = r.Assignment, len(r.Cases)
	for _, c := range r.Cases {
		t := testCase{Name: c.Name, Class: r.Assignment, Output: problemText(r.Problem) + caseText(c)}
		if c.Score < c.MaxScore {
			t.Failure = &failure{fmt.Sprintf("%g of %g points", c.Score, c.MaxScore)}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, t)
	}
	document, err := xml.MarshalIndent(suites, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}

// overview returns what a report says apart from its cases.
func overview(r grading.Report) string {
	lines := append([]string{strings.TrimSpace(problemText(r.Problem))}, r.Notes...)
	for _, a := range r.Adjustments {
		lines = append(lines, describeAdjustment(a))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
