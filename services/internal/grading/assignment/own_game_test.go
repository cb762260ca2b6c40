package assignment_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// mazeFiles returns the files of a game below a prefix. Those that no student may get say CANARY.
func mazeFiles(prefix string) map[string]string {
	files := map[string]string{}
	for name, text := range map[string]string{
		"game.yaml": `{name: maze, main: game.py, seats: [2, 4], metrics: [gold],
			settings: {map: maps/usual.txt}, file_settings: [map],
			agents: {easy: ./agents/easy.py, hard: ./agents/hard.py, spare: ./agents/spare}}`,
		"game.py":               "import json",
		"README.md":             "# Maze",
		"maps/usual.txt":        "usual",
		"maps/exam.txt":         "CANARY",
		"agents/easy.py":        "import search",
		"agents/search.py":      "def search(): pass",
		"agents/hard.py":        "CANARY",
		"agents/spare/agent.py": "CANARY",
	} {
		files[prefix+name] = text
	}
	return files
}

// mazeAssignment adds an assignment below a prefix to some files.
func mazeAssignment(files map[string]string, prefix, game string) map[string]string {
	files[prefix+assignment.File] = "name: Maze # the first\ngame: " + game + " # ours\nseats: 3\n" +
		"cases: [{points: 1, opponents: [easy]}]\n"
	files[prefix+assignment.HiddenFile] = secret + "# CANARY\n" +
		"cases: [{points: 1, opponents: [hard], reference: ./solution.py, settings: {map: maps/exam.txt}}]"
	files[prefix+"solution.py"] = "CANARY"
	return files
}

func readFromDisk(t *testing.T, files map[string]string, at string) *assignment.Assignment {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, folder(files)); err != nil {
		t.Fatal(err)
	}
	a, err := assignment.Read(builtin.Catalog(), filepath.Join(root, at))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func loadFiles[Text string | []byte](t *testing.T, files map[string]Text) *assignment.Assignment {
	t.Helper()
	a, err := assignment.Load(builtin.Catalog(), folder(files))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAGameTravelsWithItsAssignmentAndLeavesTheHiddenPartBehind(t *testing.T) {
	for _, layout := range []struct{ game, assignment, written string }{
		{"p1/maze/", "p1/", "./maze"},
		{"maze/", "p1/", `"..\\maze"`},
		{"maze/", "maze/p1/", ".."},
		{"maze/", "maze/", "."},
	} {
		t.Run(layout.written, func(t *testing.T) {
			a := readFromDisk(
				t,
				mazeAssignment(mazeFiles(layout.game), layout.assignment, layout.written),
				layout.assignment,
			)
			if len(a.Warnings) > 0 {
				t.Errorf("got the warnings %q", a.Warnings)
			}
			again := loadFiles(t, a.Files())
			for i, c := range a.Cases {
				spec := c.Matches[0].For("x")
				if len(spec.GetSeats()) != 3 || !proto.Equal(spec, again.Cases[i].Matches[0].For("x")) {
					t.Errorf("a server would play case %d in another way than %v", i+1, spec)
				}
			}

			handout := a.Visible().Files()
			want := []string{
				"assignment.yaml", "maze/README.md", "maze/agents/easy.py", "maze/agents/search.py",
				"maze/game.py", "maze/game.yaml", "maze/maps/usual.txt",
			}
			if got := slices.Sorted(maps.Keys(handout)); !slices.Equal(got, want) {
				t.Errorf("students get %q", got)
			}
			if text := string(handout[assignment.File]); !strings.Contains(text, "\ngame: ./maze # ours\n") {
				t.Errorf("their assignment.yaml is %q", text)
			}
			students, _ := loadFiles(t, handout).OwnGame()
			own, _ := a.OwnGame()
			if students.Files.Sum() != own.Files.Sum() {
				t.Errorf(
					"the students' game has %q, and the teacher's has %q",
					students.Files.Names(),
					own.Files.Names(),
				)
			}
		})
	}
}

func TestAMatchDependsOnTheGamesFilesAndOnlyOnTheAgentsThatPlay(t *testing.T) {
	digestWith := func(name, text string) [32]byte {
		files := mazeAssignment(mazeFiles("maze/"), "", "./maze")
		files["maze/game.yaml"] = strings.ReplaceAll(files["maze/game.yaml"], "./agents/spare", "./spare/agent.py")
		files["maze/spare/agent.py"] = ""
		files[name] += text
		return assignment.Digest(loadFiles(t, files).Cases[0].Matches[0].For("x"))
	}
	usual := digestWith("maze/game.py", "")
	for name, matters := range map[string]bool{
		"maze/game.py": true, "maze/agents/easy.py": true, "maze/spare/agent.py": false, "solution.py": false,
	} {
		if changed := digestWith(name, "\n") != usual; changed != matters {
			t.Errorf("after a change to %s, the match has changed: %t", name, changed)
		}
	}
}

func TestMistakesAboutAnAssignmentsOwnGameAreNamed(t *testing.T) {
	const cases = "\ncases: [{points: 1, opponents: [hard]}]"
	for text, want := range map[string]string{
		"game: ./mace" + cases:             `assignment.yaml:1:1: there is no folder "./mace"`,
		"game: maze" + cases:               "or a game's folder, as in ./my-game",
		"game: ../maze" + cases:            "not inside the assignment's folder",
		"game: ./maze/game.py" + cases:     "is not a folder",
		"game: ./maze/maps" + cases:        "there is no maze/maps/game.yaml",
		"game: grpc://localhost:1" + cases: "names a service through a folder",
		"game: ./maze\nseats: 5" + cases:   "assignment.yaml:2:1: maze has from 2 to 4 seats, not 5",
		"game: ./maze" + cases:             "the agent hard is not there",
	} {
		files := mazeFiles("maze/")
		delete(files, "maze/agents/hard.py")
		files[assignment.File] = text
		_, err := assignment.Load(builtin.Catalog(), folder(files))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
