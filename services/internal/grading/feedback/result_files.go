package feedback

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
)

// ErrNoResultFile means that a platform must get no result file. Gradescope and
// Classroom 50 need a score in theirs, and show a missing file as a failure of the autograder.
var ErrNoResultFile = errors.New("the work has no mark, so there is no result file")

// checkHasResult returns ErrNoResultFile for work that has no mark, unless its own files
// are the cause. Then the student must read that cause, and only a result file can show it.
func checkHasResult(r grading.Report) error {
	if r.NoMark && r.Status != mark.StatusUnreadable {
		return ErrNoResultFile
	}
	return nil
}

// placeholderZero explains the score in the result file of an unreadable submission.
const placeholderZero = "The 0 is not a mark. Fix the files and submit again, or ask your teacher."

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Output     string  `json:"output,omitempty"`
	Visibility string  `json:"visibility"`
}

// WriteGradescope writes results.json. Hidden cases have their points and no more,
// which Gradescope shows once the marks are published. It may return ErrNoResultFile.
func WriteGradescope(w io.Writer, whole grading.Report) error {
	if err := checkHasResult(whole); err != nil {
		return err
	}
	r := whole.For(grading.AfterRelease)
	output := overview(whole.For(grading.BeforeRelease))
	if r.NoMark {
		output = ungradedText(r) + "\n" + placeholderZero
		r.Cases = nil
	}
	tests := []gradescopeTest{}
	for _, c := range r.Cases {
		test := gradescopeTest{
			Name: c.Name, Score: c.Score, MaxScore: c.MaxScore, Output: caseText(c), Visibility: "visible",
		}
		if c.Hidden {
			test.Visibility = "after_published"
		}
		tests = append(tests, test)
	}
	return writeJSON(w, map[string]any{
		"score": r.Score, "tests": tests, "output": output, "stdout_visibility": "hidden",
		// Otherwise what an agent printed would be shown as HTML.
		"output_format": "text", "test_output_format": "text", "test_name_format": "text",
	})
}

// overview returns what a report says apart from its cases.
func overview(r grading.Report) string {
	lines := append([]string{strings.TrimSpace(problemText(r.Problem))}, r.Notes...)
	for _, a := range r.Adjustments {
		lines = append(lines, describeAdjustment(a))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

type classroom50Test struct {
	Name     string `json:"test-name"`
	Passed   bool   `json:"passed"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max-score"`
	Output   string `json:"output,omitempty"`
}

// WriteClassroom50 writes result.json, whose points are whole numbers, from the visible
// cases. Getenv gives the variables that its runner sets. It may return ErrNoResultFile.
func WriteClassroom50(w io.Writer, whole grading.Report, getenv func(string) string, now time.Time) error {
	if err := checkHasResult(whole); err != nil {
		return err
	}
	r := whole.For(grading.BeforeRelease)
	tests := []classroom50Test{}
	var score, maxScore int
	for _, c := range r.Cases {
		test := classroom50Test{
			Name:     c.Name,
			Passed:   c.Score >= c.MaxScore,
			Score:    int(math.Round(c.Score)),
			MaxScore: int(math.Round(c.MaxScore)),
			Output:   problemText(r.Problem) + caseText(c),
		}
		tests = append(tests, test)
		score += test.Score
		maxScore += test.MaxScore
	}
	if r.NoMark {
		// The cause is in the name, since that is the only text of a test that the schema knows.
		cause, _, _ := strings.Cut(ungradedText(r), "\n")
		tests = []classroom50Test{{Name: cause, MaxScore: maxScore, Output: ungradedText(r) + "\n" + placeholderZero}}
	}
	return writeJSON(w, map[string]any{
		"schema":     "classroom50/result/v1",
		"classroom":  getenv("CLASSROOM"),
		"assignment": getenv("ASSIGNMENT"),
		"submission": getenv("SUBMISSION_TAG"),
		"commit":     getenv("COMMIT_URL"),
		"release":    getenv("RELEASE_URL"),
		"review":     cmp.Or(getenv("REVIEW_URL"), getenv("COMMIT_URL")),
		"score":      score,
		"max-score":  maxScore,
		"tests":      tests,

		// The runner puts its own values in these three.
		"assignment_type": "individual",
		"owner":           cmp.Or(getenv("GITHUB_ACTOR"), "student"),
		"datetime":        now.UTC().Format(time.RFC3339),
	})
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr,omitempty"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
}

// WriteJUnit writes each case as a test, which fails if it misses any of its points. If
// the work has no mark, each test has an error instead, which means that it could not run.
func WriteJUnit(w io.Writer, whole grading.Report) error {
	r := whole.For(grading.AfterRelease)
	suite := junitSuite{Name: r.Assignment, Tests: len(r.Cases)}
	for _, c := range r.Cases {
		test := junitCase{Name: c.Name, Class: r.Assignment, Output: problemText(r.Problem) + caseText(c)}
		switch {
		case r.NoMark:
			test.Error = &junitProblem{Message: ungradedText(r), Type: r.Status}
			suite.Errors++
		case c.Score < c.MaxScore:
			test.Failure = &junitProblem{Message: fmt.Sprintf("%g of %g points", c.Score, c.MaxScore)}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, test)
	}
	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	return err
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
