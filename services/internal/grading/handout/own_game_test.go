//go:build linux && amd64

package handout_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/handout"
)

// digGame gives a gold coin for any move, and crashes on the move "quake".
const digGame = `import sys
sys.stdin.readline()
print('{"state": {"to_act": 1}}', flush=True)
assert "quake" not in sys.stdin.readline(), "the mine has caved in"
print('{"state": {"to_act": 0, "seats": [{"metrics": {"gold": 1}}]}}', flush=True)
`

// digFiles returns an assignment that brings its own game, with more keys for its assignment.yaml.
func digFiles(keys string) map[string]string {
	return map[string]string{
		"dig/game.yaml":   "{name: dig, main: game.py, seats: 1, metrics: [gold]}",
		"dig/game.py":     digGame,
		"assignment.yaml": keys + "game: ./dig\nlimits: {move_time: 30s}\ncases: [{points: 40, linear: {full: 1}}]",
		"hidden.yaml": "secret: CANARY-SECRET-0123456789abcdef0123456789\n" +
			"cases: [{name: CANARY-CASE, points: 60, linear: {full: 1}}]",
	}
}

func digger(move string) string {
	return `import sys
for line in sys.stdin:
    if '"start"' in line:
        print('{"ready": {}}', flush=True)
    elif '"observation"' in line:
        print('{"action": {"turn": 1, "custom": {"move": "` + move + `"}}}', flush=True)
`
}

func TestGradescopeGradesAnAssignmentsOwnGameAndGivesNoZeroIfThatFails(t *testing.T) {
	f := newFolder(t, "")
	for name, text := range digFiles("languages: [python]\n") {
		f.write("p2/"+name, text)
	}
	f.layOutGradescope()
	f.run(f.container("source/setup.sh"), 0)

	f.submit("agent.py", digger("quake"), 1)
	f.run(f.container("./run_autograder"), 1, `seat 1's move "quake"`, "the mine has caved in")
	if f.has("autograder/results/results.json") {
		t.Errorf("the game's crash gave the results %s", f.read("autograder/results/results.json"))
	}

	f.submit("agent.py", digger("dig"), 1)
	f.run(f.container("./run_autograder"), 0)
	f.checkGradescopeResults(100, "The mean gold")
}

func TestExportsKnowTheLanguageAndThePlaceOfAnAssignmentsOwnGame(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range digFiles("languages: [java]\n") {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	a, err := assignment.Load(builtin.Catalog(), files)
	if err != nil {
		t.Fatal(err)
	}
	if languages := string(handout.Gradescope(a, nil)["languages"]); languages != "java\npython\n" {
		t.Errorf("Gradescope installs %q", languages)
	}
	starter, err := handout.Starter(a, "java")
	if err != nil {
		t.Fatal(err)
	}
	readme := string(starter["my-agent/README.md"])
	if !strings.Contains(readme, "palestra play ../assignment/dig ") ||
		handout.Handout(a)["assignment/dig/game.yaml"] == nil {
		t.Errorf("the starter does not lead to the handout's game:\n%s", readme)
	}
}
