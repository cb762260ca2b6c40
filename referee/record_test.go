package referee_test

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

func field(side int) []string { return slices.Repeat([]string{strings.Repeat("T", side)}, side) }

func text(t testing.TB, record *referee.Record) string {
	t.Helper()
	var out strings.Builder
	if err := record.WriteText(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func binary(t testing.TB, record *referee.Record) []byte {
	t.Helper()
	data, err := record.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestBothFormsKeepEverything(t *testing.T) {
	record := play(t, belkanMatch(field(20), 50, thinker()))
	want := text(t, record)
	fromText, err := referee.ReadText(strings.NewReader(strings.ReplaceAll(want, "\n", "\r\n\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	var fromBinary referee.Record
	if err := fromBinary.UnmarshalBinary(binary(t, fromText)); err != nil {
		t.Fatal(err)
	}
	if got := text(t, &fromBinary); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	record := play(t, belkanMatch(field(4), 3, thinker()))
	whole := strings.TrimSpace(text(t, record))
	for size := len(`{"header"`); size < len(whole); size++ {
		_, err := referee.ReadText(strings.NewReader(whole[:size]))
		if err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%q gave %v", whole[:size], err)
		}
	}
	data := binary(t, record)
	for size := 1; size < len(data); size++ {
		err := new(referee.Record).UnmarshalBinary(data[:size])
		if err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%d bytes of %d gave %v", size, len(data), err)
		}
	}
}

func TestVerifyNamesTheFirstDifference(t *testing.T) {
	knights := text(t, play(t, knightsMatch(moveClock(), thinker())))
	belkan := text(t, play(t, belkanMatch(field(20), 50, thinker())))
	for _, c := range []struct{ record, pattern, with, want string }{
		{knights, `\A((?:.*\n){5}.*"knight_id":)2`, "${1}1", "step 5 differs: its action cannot be played: knight 1"},
		{knights, `\A((?:.*\n){5}).*\n`, "$1", "step 5 differs: seat 1 acts in the record, but it is seat 2's turn"},
		{knights, `"ending":"\w+"`, `"ending":"forfeit"`, `the result differs: ending is "forfeit" in the record`},
		{knights, `"agent":"other"`, `"agent":"mine"`, `the result differs: seat 1's agent is "mine"`},
		{knights, `"status":"ok"`, `"status":"timeout"`, "the result differs: seat 1 failed, but it was not its turn"},
		{knights, `"step":\{"seat":2,("seconds":[^,]*,)?`, `"step":{"seat":2,"seconds":4,`, "the result differs: seat 2's think_seconds"},
		{belkan, `\A((?:.*\n){7}.*)forward`, "${1}idle", "step 7 differs: the state after it is not the recorded one"},
		{belkan, `"course_seed":1`, `"course_seed":2`, "step 1 differs: the state after it is not the recorded one, so the set-up"},
		{belkan, `\["T`, `["S`, "step 1 differs"},
		{belkan, `.*\n(\{"result")`, "$1", "step 50 differs: it is missing"},
		{belkan, `(.*\n)(\{"result")`, "$1$1$2", "step 51 differs: the game was already over"},
		{belkan, `"map_percent":0`, `"map_percent":99.5`, "the result differs: seat 1's map_percent is 99.5 in the record, and 0 in the replay"},
	} {
		record, err := referee.ReadText(
			strings.NewReader(regexp.MustCompile(c.pattern).ReplaceAllString(c.record, c.with)),
		)
		if err != nil {
			t.Fatal(err)
		}
		err = verify(record)
		if _, ok := errors.AsType[*referee.Difference](err); !ok || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("after replacing %s: got %v, want %s", c.pattern, err, c.want)
		}
	}
}

// An agent rewrites its whole sheet at every step, with all the notes and plans that
// it can send, and dies between two checkpoints.
func TestNoAgentCanInflateARecord(t *testing.T) {
	const side, lastTurn = 100, 3001
	var sheets [2][]*agentv1.SheetRun
	for row := range int32(side) {
		sheets[0] = append(sheets[0], &agentv1.SheetRun{Row: row, Letters: strings.Repeat("é", side)})
		sheets[1] = append(sheets[1], &agentv1.SheetRun{Row: row, Column: -5, Letters: strings.Repeat("T", 2*side)})
	}
	huge := strings.Repeat("f", 1<<20)
	agent := &scripted{onTurn: func(seen *agentv1.Observation, _ int) []reply {
		if seen.GetTurn() > lastTurn {
			return []reply{{err: referee.Fail(referee.StatusCrashed, "%s", huge)}}
		}
		r := belkanMove(
			seen.GetTurn(),
			&agentv1.BelkanMove{Action: "left", Sheet: sheets[seen.GetTurn()%2], Plan: huge},
		)
		r.message.GetAction().Note = huge
		return []reply{r}
	}}
	record := play(t, belkanMatch(field(side), 20_000, agent))

	if size := len(binary(t, record)); size > 600<<10 {
		t.Errorf("the record has %d bytes", size)
	}
	if got := record.Result.GetSeats()[0].GetMetrics()["map_percent"]; got != 100 {
		t.Errorf("the sheet scores %v, want the 100 of its last state", got)
	}
	checkpoints := 0
	for _, step := range record.Steps(1000) {
		if step.GetAction().GetNote() != "" {
			checkpoints++
		}
	}
	if checkpoints == 0 {
		t.Error("no checkpoint after step 1000")
	}
}

func FuzzReadRecord(f *testing.F) {
	for _, record := range []*referee.Record{play(f, belkanMatch(field(4), 3, thinker())), play(f, knightsMatch(moveClock(), says(reply{err: referee.Fail("crashed", "it fell")})))} {
		f.Add([]byte(text(f, record)))
		f.Add(binary(f, record))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		record, err := referee.ReadText(bytes.NewReader(data))
		if err != nil {
			if record = new(referee.Record); record.UnmarshalBinary(data) != nil {
				return
			}
		}
		if verify(record) != nil {
			return
		}
		again, err := referee.ReadText(strings.NewReader(text(t, record)))
		if err != nil || verify(again) != nil {
			t.Errorf("a record that verifies does not after being written again: %v", err)
		}
	})
}
