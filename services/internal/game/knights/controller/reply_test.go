package controller_test

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
)

func TestReplyAmongOtherOutput(t *testing.T) {
	for output, wantRest := range map[string]string{
		`{"knight_id": 203, "knight_movement": 4}` + "\r\n":                               "",
		"depth 3 {\n" + `{"knight_movement": "4", "knight_id": 203.0}` + "\ndone }\n":     "depth 3 {\ndone }\n",
		`{"knight_id": 203, "knight_movement": 4, "stats": {"nodes": 9}}{"knight_id": 1}`: `{"knight_id": 1}`,
		`{"knight_id": 1, "knight_movement": 1} {"knight_id": 203, "knight_movement": 4}`: `{"knight_id": 1, "knight_movement": 1} `,
	} {
		move, rest, err := controller.ParseReply([]byte(output))
		if err != nil || move.GetKnightId() != 203 || move.GetMovement() != 4 || string(rest) != wantRest {
			t.Errorf("%q reads as %v, with %q around it (%v)", output, move, rest, err)
		}
	}
}

var badReplies = map[string]string{
	``:                   "no JSON object",
	`{"knight_id": 203}`: "no JSON object",
	`{'knight_id': 203, 'knight_movement': 4}`:  "json.dumps",
	`{"knight_id": 203, "knight_movement": -1}`: `"knight_movement" must be a whole number from 0, not -1`,
	`{"knight_id": null, "knight_movement": 4}`: `"knight_id" must be a whole number from 0, not null`,
	`{"knight_id": "", "knight_movement": 4}`:   `"knight_id" must be`,
}

func TestBadRepliesAreExplained(t *testing.T) {
	for output, want := range badReplies {
		if _, _, err := controller.ParseReply([]byte(output)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", output, err, want)
		}
	}
}

func FuzzParseReply(f *testing.F) {
	for output := range badReplies {
		f.Add([]byte(output))
	}
	f.Fuzz(func(t *testing.T, output []byte) {
		if move, rest, err := controller.ParseReply(output); (move == nil) == (err == nil) || len(rest) > len(output) {
			t.Fatalf("got %v, %q and %v", move, rest, err)
		}
		move, _, err := controller.ParseReply(append(output, `{"knight_id": 7, "knight_movement": 2}`...))
		if err != nil || move.GetKnightId() != 7 {
			t.Fatalf("a reply after this output reads as %v (%v)", move, err)
		}
	})
}
