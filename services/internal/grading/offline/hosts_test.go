//go:build linux && amd64

package offline_test

import "testing"

func TestGradescopesLatenessReachesEveryOutput(t *testing.T) {
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml": shortBelkan, "p2/hidden.yaml": hiddenCase, "mine/agent.py": python(t, 3),
		"metadata.json": `{"created_at": "2030-07-03T14:00:00Z", "assignment": {"due_date": "2030-07-01T23:00:00Z"}}`,
	})
	d.expect(
		d.palestra("grade p2 mine --hidden --format gradescope --metadata metadata.json --out out --json"),
		`"score": 80`,
	)
	d.expect(d.read("out/grades.csv"), ",80,")
	d.expect(d.read("out/reports/mine/report.html"), "Late by up to 2 days")
}
