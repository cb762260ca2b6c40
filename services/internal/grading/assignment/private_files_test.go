package assignment_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

func TestStudentsGetNothingThatATeacherKeepsBesideTheGame(t *testing.T) {
	files := mazeAssignment(mazeFiles(""), "", ".")
	maps.Copy(files, map[string]string{
		"hidden.yaml.bak":      files[assignment.HiddenFile],
		"Hidden copy.yml":      files[assignment.HiddenFile],
		"tokens.csv":           "name,token\nCANARY,pal_ABCDEFGHIJKLMNOPQRSTUVWXYZ\n",
		"participants.CSV":     "name;email\nCANARY;one@example.edu\n",
		"canvas.csv":           "Student,ID,SIS User ID\nCANARY,1,2\n",
		"marks.xlsx":           "CANARY",
		"gradescope.zip":       "CANARY",
		"class/one/agent.py":   "from palestra import GameAgent # CANARY",
		"class/one/helpers.py": "CANARY",
		"prices.csv":           "item,gold\nlamp,3\n",
		"world/agent.py":       "class Walker: pass",
	})
	a := readFromDisk(t, files, ".")
	for name, data := range a.Visible().Files() {
		if strings.Contains(string(data), "CANARY") {
			t.Errorf("students get %s", name)
		}
	}
	const listed = "files: README.md, agents/, game.py, game.yaml, maps/, prices.csv, world/."
	if got := a.DescribeGameFiles(); !strings.Contains(got, listed) {
		t.Errorf("the teacher is told: %s", got)
	}
}

func TestASecretThatWouldLeakOrBeIgnoredIsRefused(t *testing.T) {
	copied := mazeAssignment(mazeFiles(""), "", ".")
	copied["notes.txt"] = secret
	misnamed := mazeAssignment(mazeFiles(""), "", ".")
	misnamed["hidden.yml"] = misnamed[assignment.HiddenFile]
	delete(misnamed, assignment.HiddenFile)

	for want, files := range map[string]map[string]string{
		"notes.txt has the hidden cases' secret": copied,
		"rename it to hidden.yaml":               misnamed,
	} {
		_, err := assignment.Load(builtin.Catalog(), folder(files))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
