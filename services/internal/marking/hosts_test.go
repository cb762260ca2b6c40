//go:build linux && amd64

package marking_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestTheGradescopeBundle(t *testing.T) {
	if os.Getuid() != 0 {
		t.Log("Gradescope runs the bundle as root, and this is not")
	}
	d := newDesk(t, map[string]string{"p2/assignment.yaml": shortBelkan + "languages: [cpp, python]\nlimits: {stall: 2s}", "p2/hidden.yaml": hiddenCase})
	d.expect(d.palestra("assignment export p2 --gradescope"), "100 autograder points")
	d.unzip("gradescope.zip", "autograder/source")
	d.must(os.Link(d.path("autograder/source/run_autograder"), d.path("autograder/run_autograder")))
	run := func(script string, env ...string) string {
		cmd := d.command(d.path("autograder/" + script))
		cmd.Env = append(cmd.Env, env...)
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, output)
		}
		return string(output)
	}

	d.write("mock/apt-get", "#!/bin/sh\necho \"$@\"\n")
	d.must(os.Chmod(d.path("mock/apt-get"), 0o755))
	d.expect(run("source/setup.sh", "PATH="+d.path("mock")+":"+os.Getenv("PATH")), "update\ninstall --yes --no-install-recommends g++ python3\n")

	for _, c := range []struct {
		file, text, day string
		score           float64
		says            string
	}{
		{"agent.py", python(t, 3), "01", 100, "The mean map_percent"},
		{"agent.py", python(t, 3), "03", 80, "Late by up to 2 days"},
		{"agent.py", python(t, 3, "import time; time.sleep(600)"), "01", 0, "(timeout: on turn 1"},
		{"essay.pdf", "%PDF", "01", 0, "there are no files"},
	} {
		d.must(os.RemoveAll(d.path("autograder/submission")))
		d.write("autograder/submission/"+c.file, c.text)
		d.write("autograder/submission_metadata.json", `{"created_at": "2030-07-`+c.day+`T14:22:32.365935-07:00", "users": [{"id": 1}],
			"assignment": {"due_date": "2030-07-01T23:00:00.000000-07:00", "late_due_date": null, "total_points": "100.0"}}`)
		run("run_autograder", "PALESTRA_SANDBOX_LEVEL=landlock") // its containers allow no namespaces

		var results struct {
			Score float64
			Tests []struct {
				Output, Visibility string
				MaxScore           float64 `json:"max_score"`
			}
		}
		text := d.read("autograder/results/results.json")
		d.must(json.Unmarshal([]byte(text), &results))
		if tests := results.Tests; results.Score != c.score || !strings.Contains(text, c.says) || len(tests) != 2 ||
			tests[0].Visibility != "visible" || tests[1].Visibility != "after_published" || tests[1].Output != "" || tests[1].MaxScore != 60 {
			t.Errorf("want %g and %q, got %s", c.score, c.says, text)
		}
	}
}

func TestGradescopesLatenessReachesEveryOutput(t *testing.T) {
	d := newDesk(t, map[string]string{
		"p2/assignment.yaml": shortBelkan, "p2/hidden.yaml": hiddenCase, "mine/agent.py": python(t, 3),
		"metadata.json": `{"created_at": "2030-07-03T14:00:00Z", "assignment": {"due_date": "2030-07-01T23:00:00Z"}}`,
	})
	d.expect(d.palestra("grade p2 mine --hidden --format gradescope --metadata metadata.json --out out --json"), `"score": 80`)
	d.expect(d.read("out/grades.csv"), ",80,")
	d.expect(d.read("out/reports/mine/report.html"), "Late by up to 2 days")
}

func TestTheClassroom50Bundle(t *testing.T) {
	d := newDesk(t, map[string]string{"p2/assignment.yaml": shortBelkan, "p2/hidden.yaml": hiddenCase, "checkout/agent.py": python(t, 1), "checkout/.git/HEAD": ""})
	d.palestra("assignment export p2 --classroom50")
	d.must(os.Chmod(d.path("classroom50/palestra"), 0o644))
	cmd := d.command("python3", d.path("classroom50/autograder.py"))
	cmd.Dir = d.path("checkout")
	cmd.Env = append(cmd.Env, "CLASSROOM=ai", "ASSIGNMENT=p2", "SUBMISSION_TAG=submit/1", "COMMIT_URL=c", "RELEASE_URL=r")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var result map[string]any
	d.must(json.Unmarshal([]byte(d.read("checkout/result.json")), &result))
	for key, want := range map[string]any{"schema": "classroom50/result/v1", "classroom": "ai", "submission": "submit/1", "review": "c", "score": 13.0, "max-score": 40.0} {
		if result[key] != want {
			t.Errorf("%s is %v, want %v", key, result[key], want)
		}
	}
	if len(result) != 13 {
		t.Errorf("the schema requires 13 keys, and allows few more: got %v", result)
	}
}
