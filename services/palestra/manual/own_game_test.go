package manual

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/need"
)

func TestFromNothingToAGradedClass(t *testing.T) {
	need.Long(t)
	t.Parallel()
	r := newReader(t)
	need.Program(t, "unzip")
	r.follow(source(t, "docs/teacher/own-game.md"))

	handout := r.run("unzip -p students.zip")
	for _, secret := range []string{"put-32-or-more", "class Cautious"} {
		if strings.Contains(handout, secret) {
			t.Errorf("the handout has %q, which only hidden.yaml should know of", secret)
		}
	}
	rows := readTable(t, filepath.Join(r.folder, "marks", "grades.csv"))
	if len(rows) != 3 {
		t.Fatalf("want a heading and two students, got %q", rows)
	}
	status := slices.Index(rows[0], "status")
	for _, row := range rows[1:] {
		if row[status] != "ok" {
			t.Errorf("a student is not graded: %q", row)
		}
	}
}

func readTable(t *testing.T, path string) [][]string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestConnectFourIsShort(t *testing.T) {
	if lines := strings.Count(source(t, "games/connect-four/game.py"), "\n"); lines >= 100 {
		t.Errorf("its rules and frames have %d lines, and should have under 100", lines)
	}
}

// The opponents search to a fixed depth, so the scores do not depend on the machine.
func TestConnectFoursLadderRises(t *testing.T) {
	need.Long(t)
	t.Parallel()
	r := newReader(t)
	r.linkGames()
	for _, rung := range []string{"easy random", "medium easy", "hard medium"} {
		stronger := strings.Fields(rung)[0]
		table := r.run("palestra play games/connect-four --games 4 --no-clock " + rung)
		expect(t, table, `(?m)^`+stronger+` +4 +[34] `)
	}
}

func TestTheVacuumWorldsReferenceEarnsFullMarks(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	r.linkGames()
	table := r.run("palestra assignment check games/vacuum --agent explorer")
	expect(t, table, `(?m)^mark +100 +100$`)
}
