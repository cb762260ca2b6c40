//go:build unix

package submissions_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
)

// askController runs a controller once, and returns its move.
func (tb *table) askController(spec string, position knights.Position) *agentv1.KnightsMove {
	tb.Helper()
	s, err := tb.host.Open(tb.Context(), patient(spec), 1)
	if err != nil {
		tb.Fatal(err)
	}
	defer s.Close()
	start := &agentv1.RefereeMessage_Start{Start: &agentv1.Start{Game: "knights"}}
	if err := s.Send(tb.Context(), &agentv1.RefereeMessage{Kind: start}); err != nil {
		tb.Fatal(err)
	}
	observation := &agentv1.Observation{
		Turn:            1,
		TimeLeftSeconds: 5,
		View:            &agentv1.Observation_Knights{Knights: knightswire.View(&position)},
	}
	err = s.Send(
		tb.Context(),
		&agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Observation{Observation: observation}},
	)
	if err != nil {
		tb.Fatal(err)
	}
	answer, err := s.Receive(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return answer.GetAction().GetKnights()
}

func TestAControllerGetsTheCoursesArgument(t *testing.T) {
	kept := filepath.Join(t.TempDir(), "argument")
	folder := files{
		"c.sh": fmt.Sprintf(`printf '%%s:%%s' $# "$2" > '%s'; echo '{"knight_id": 1, "knight_movement": 1}'`, kept),
	}.write(
		t,
	)
	t.Chdir(folder)
	tb := newTable(t)
	for i, state := range corpus.Values[struct {
		Moves [][2]int
		Argv  string
	}](t, corpus.Path("knights/states.jsonl")) {
		position := knights.Start()
		for _, move := range state.Moves {
			position.Apply(knights.Move{Knight: knights.ID(move[0]), Movement: move[1]})
		}
		want := "2:" + regexp.MustCompile(`[\d.]+}$`).ReplaceAllString(state.Argv, "5.0}")
		// The first is started directly, and the second by a shell.
		for _, spec := range []string{"controller:sh c.sh --flag", `controller:sh "c.sh" 'a flag'`} {
			tb.askController(spec, position)
			if got, err := os.ReadFile(kept); err != nil || string(got) != want {
				t.Fatalf("state %d (%v):\ngot  %s\nwant %s", i, err, got, want)
			}
		}
	}
}

func TestPublicControllersRepliesAreUnderstood(t *testing.T) {
	tb := newTable(t)
	for _, reply := range corpus.Values[struct {
		Controller, Stdout, Stderr string
		ID                         uint32 `json:"knight_id"`
		Movement                   uint32 `json:"knight_movement"`
		Exit                       int    `json:"exit_code"`
	}](t, corpus.Path("knights/replies.jsonl")) {
		f := asController("cat out; cat err >&2; exit " + strconv.Itoa(reply.Exit))
		f["out"], f["err"] = reply.Stdout, reply.Stderr
		move := tb.askController(f.write(t), knights.Start())
		if move.GetKnightId() != reply.ID || move.GetMovement() != reply.Movement {
			t.Errorf("%s: got %v, want %d and %d", reply.Controller, move, reply.ID, reply.Movement)
		}
	}
}

// fromFile reads the state from a file, and takes three attempts at its first move.
const fromFile = `test "$(cat tablero.json)" = "$1" || { echo the state file differs >&2; exit 1; }
echo x >> attempts
case $(($(wc -l < attempts))) in
1) exit 1;;
2) echo '{"knight_id": 200, "knight_movement": 0}';;
3) echo thinking; echo '{"knight_id": 200, "knight_movement": 3}'; rm tablero.json; ln -s attempts tablero.json;;
*) echo giving up >&2; exit 1;;
esac`

func TestAControllerIsAskedAgainAndMayReadAFile(t *testing.T) {
	tb := newTable(t)
	record, result := tb.play(
		knightsSpec(patient(files{"agent.yaml": "run: sh c.sh\nstate_file: tablero.json", "c.sh": fromFile}.write(t))),
	)
	expect(
		t,
		result,
		"crashed",
		"on turn 2, it exited with status 1; its last output was: giving up",
		"thinking\ngiving up",
	)
	if record.Len() != 2 {
		t.Errorf("%d moves were played", record.Len())
	}
}
