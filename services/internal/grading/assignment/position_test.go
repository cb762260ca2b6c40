package assignment_test

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

const knightsPosition = "game: knights\ncases:\n- {points: 1, opponents: [random], "

func TestTheSubmissionKeepsItsSeatInAPosition(t *testing.T) {
	a := load(t, knightsPosition+"games: 3, position: {moves: [{knight_id: 200, movement: 3}], seat: 2}}", secret)
	if matches := a.Cases[0].Matches; len(matches) != 3 {
		t.Fatalf("got %d matches", len(matches))
	}
	for _, match := range a.Cases[0].Matches {
		spec := match.For("mine")
		if spec.GetSeats()[1].GetAgent() != "mine" || spec.GetSeats()[0].GetAgent() != "random" ||
			len(spec.GetHistory()) != 1 || len(spec.GetKnights().GetOpening()) != 0 {
			t.Errorf("%s is %v", match.Title, spec)
		}
	}
}

func TestAWrongPositionIsNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"position: {moves: [{knight_id: 200, movement: 3}]}":          "which seat the submission takes",
		"position: {moves: [{knight_id: 100, movement: 0}], seat: 1}": "move 1 is refused: knight 100 is not yours",
		"position: {moves: [{knight: 200}], seat: 1}":                 `unknown field "knight"`,
		"position: {from: notes.txt}":                                 "write either",
		"position: {from: gone.jsonl, at: 1}":                         `no file "gone.jsonl"`,
		"position: {from: ../up.jsonl, at: 1}":                        "not inside the assignment's folder",
		"position: {from: notes.txt, at: 1}":                          "not a Palestra record",
	} {
		files := folder(
			map[string]string{assignment.File: knightsPosition + keys + "}", "notes.txt": "Bring a pencil."},
		)
		_, err := assignment.Load(builtin.Catalog(), files)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), assignment.File) {
			t.Errorf("%s: got %v, want %q with its place", keys, err, want)
		}
	}
}
