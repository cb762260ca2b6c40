package offline_test

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

// expectJUnitErrors checks that both cases have an error of some type, and no failure.
func (d workspace) expectJUnitErrors(document, errorType, cause string) {
	d.Helper()
	var suites struct {
		Suite struct {
			Failures int `xml:"failures,attr"`
			Errors   int `xml:"errors,attr"`
			Cases    []struct {
				Error struct {
					Type    string `xml:"type,attr"`
					Message string `xml:"message,attr"`
				} `xml:"error"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	d.must(xml.Unmarshal([]byte(document), &suites))
	suite := suites.Suite
	if suite.Errors != 2 || suite.Failures != 0 || len(suite.Cases) != 2 || strings.Contains(document, "CANARY") {
		d.Fatalf("got %s", document)
	}
	for _, c := range suite.Cases {
		if c.Error.Type != errorType || !strings.Contains(c.Error.Message, cause) {
			d.Errorf("got %+v", c.Error)
		}
	}
}

func TestResultFilesSayWhyAnUnreadableSubmissionHasNoMark(t *testing.T) {
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml": shortBelkan, "p2/hidden.yaml": hiddenCase, "mine.zip": "this is not a zip",
	})
	const grade, cause = "grade p2 mine.zip --as one --hidden", "The submission could not be graded: "

	var gradescope struct {
		Score  *float64
		Output string
		Tests  []any
	}
	d.must(json.Unmarshal([]byte(d.palestra(grade+" --format gradescope")), &gradescope))
	d.expect(gradescope.Output, cause, "zip", "The 0 is not a mark")
	if gradescope.Score == nil || len(gradescope.Tests) > 0 {
		t.Errorf("Gradescope needs a score, and no case was played: %+v", gradescope)
	}

	var classroom struct {
		MaxScore int `json:"max-score"`
		Tests    []struct {
			Name     string `json:"test-name"`
			Passed   bool
			MaxScore int `json:"max-score"`
		}
	}
	d.must(json.Unmarshal([]byte(d.palestra(grade+" --format classroom50")), &classroom))
	if tests := classroom.Tests; len(tests) != 1 || tests[0].Passed || tests[0].MaxScore != 40 ||
		classroom.MaxScore != 40 {
		t.Fatalf("got %+v", classroom)
	}
	d.expect(classroom.Tests[0].Name, cause, "zip")

	d.expectJUnitErrors(d.palestra(grade+" --format junit"), "unreadable", cause)

	text := d.palestra(grade)
	d.expect(text, cause, "P2: no mark")
	if strings.Contains(text, "0 of") {
		t.Errorf("the text gives a zero:\n%s", text)
	}
}

func TestAnInfrastructureErrorLeavesNoScoreInAResultFile(t *testing.T) {
	// The reference agent crashes, which is no fault of the submission.
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml": shortBelkan,
		"p2/hidden.yaml":     secret + "cases: [{name: CANARY, points: 60, maps: [{size: 20}], reference: ./broken.py}]",
		"p2/broken.py":       python(t, 1, "raise SystemExit(3)"),
		"mine/agent.py":      python(t, 3),
	})
	failingRun := func(options string) string {
		arguments := strings.Fields("grade p2 mine --hidden " + options)
		output, err := d.command(built.Palestra(t), arguments...).Output()
		if err == nil {
			t.Errorf("%s: the exit status is 0, which the platforms take for a mark", options)
		}
		return string(output)
	}
	const cause = "through no fault of the submission"
	d.expectJUnitErrors(failingRun("--format junit"), "error", cause)

	for format, file := range map[string]string{"gradescope": "results.json", "classroom50": "result.json"} {
		if output := failingRun("--format " + format); output != "" {
			t.Errorf("%s: got %s", format, output)
		}
		d.palestra("grade p2 mine --out out --format " + format) // on the visible case alone
		d.expect(d.read("out/"+file), `"score": 40`)
		failingRun("--out out --format " + format)
		if _, err := os.Stat(d.path("out/" + file)); err == nil {
			t.Errorf("%s still has the score of the earlier run", file)
		}
	}
}
