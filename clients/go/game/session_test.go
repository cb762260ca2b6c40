package game_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/clients/go/game"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// rolls plays a race to its end, and returns every snapshot.
func rolls(c conversation, seed int, secret string) (snapshots []string) {
	for state := c.beginRace(3, seed, secret); state.GetToAct() != 0; {
		snapshots = append(snapshots, state.GetSnapshot())
		state = c.apply(state.GetToAct(), 6).GetState()
	}
	return snapshots
}

func TestChanceComesFromTheSecretOrElseTheSeed(t *testing.T) {
	c := converse(t, game.Define(beginRace))
	secret := strings.Repeat("ab", 32)
	if !slices.Equal(rolls(c, 1, ""), rolls(c, 1, "")) || slices.Equal(rolls(c, 1, ""), rolls(c, 2, "")) {
		t.Error("the rolls do not follow the seed")
	}
	if !slices.Equal(rolls(c, 1, secret), rolls(c, 2, secret)) || slices.Equal(rolls(c, 1, secret), rolls(c, 1, "")) {
		t.Error("the rolls do not follow the secret alone")
	}
	if rolls(c, 1, "")[0] != rolls(c, 2, secret)[0] {
		t.Error("the snapshot before the first roll tells something of the rolls")
	}
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	c := converse(t, game.Define(beginRace))
	c.beginRace(2, 1, "")
	want := c.apply(1, 6)
	c.beginRace(2, 1, "")
	for move, reason := range map[any]string{
		3: "3 is not one of the legal moves", nil: "the move is missing", "6": "must be a whole number",
		1.5: "must be a whole number", true: "must be a whole number",
	} {
		if got := c.apply(1, move); !strings.Contains(got.GetRefusal().GetReason(), reason) {
			t.Errorf("%v got %v, want the reason %q", move, got, reason)
		}
	}
	if got := c.apply(2, 6); got.GetRefusal() == nil {
		t.Errorf("a move out of turn got %v", got)
	}
	if got := c.apply(1, 6); !proto.Equal(got, want) {
		t.Errorf("after the refusals, the move got %v, want %v", got, want)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for goal, reason := range map[string]string{"0": "must be positive", `"far"`: `"Goal" must be a whole number`} {
		got := converse(t, game.Define(beginRace)).say(`{"begin":{"seats":2,"settings":{"goal":%s}}}`, goal)
		if !strings.Contains(got.GetRefusal().GetReason(), reason) {
			t.Errorf("the goal %s got %v, want the reason %q", goal, got, reason)
		}
	}
}

func TestOnlyAnOpenGameHasSnapshots(t *testing.T) {
	c := converse(t, game.Define(beginRace))
	if state := c.say(`{"begin":{"seats":2,"settings":{"goal":5}}}`).GetState(); state.GetSnapshot() != "" {
		t.Errorf("a closed game gave the snapshot %s", state.GetSnapshot())
	}
	restored, err := game.Restore[*race](c.beginRace(2, 1, "").GetSnapshot())
	if err != nil || restored.Goal != 20 || restored.ToAct() != 1 {
		t.Errorf("restored %+v, %v", restored, err)
	}
}

// faulty is a race whose moves say how it goes wrong.
type faulty struct {
	race
	Fault  string
	hidden int
}

func (f *faulty) LegalMoves() []string { return nil }
func (f *faulty) Copy() *faulty        { return f }

func (f *faulty) Check(fault string) error {
	if fault == "refuse" {
		return errors.New("not that one")
	}
	return nil
}

func (f *faulty) Apply(fault string, _ *rand.Rand) {
	f.Fault = fault
	if fault == "panic" {
		panic("the dice fell off")
	}
	if fault == "hidden" {
		f.hidden++
	}
}

func (f *faulty) View() any {
	if f.Fault == "view" {
		return func() {}
	}
	return nil
}

func (f *faulty) Result() game.Result {
	switch f.Fault {
	case "nan":
		return game.Result{Metrics: []map[string]float64{{"place": math.NaN()}, nil}}
	case "seats":
		return game.Result{Metrics: make([]map[string]float64, 3)}
	}
	return game.Result{}
}

func TestAFaultInTheGameIsAFailure(t *testing.T) {
	c := converse(
		t,
		game.Define(func(game.Start, struct{}) (*faulty, error) { return &faulty{race: race{Turn: 1}}, nil }),
	)
	for fault, cause := range map[string]string{
		"panic": "the dice fell off", "hidden": "export all its fields", "view": "cannot be written as JSON",
		"nan": "not finite", "seats": "3 entries, but there are 2 seats",
	} {
		c.beginRace(2, 1, "")
		if got := c.apply(1, "refuse"); got.GetRefusal().GetReason() != "not that one" {
			t.Errorf("Check refused a move, and the answer was %v", got)
		}
		if got := c.apply(1, fault); !strings.Contains(got.GetFailure().GetCause(), cause) {
			t.Errorf("%s got %v, want the cause %q", fault, got, cause)
		}
	}
}

func FuzzAnyMoveIsPlayedOrRefused(f *testing.F) {
	for _, move := range []string{`6`, `6.0`, `1e400`, `[6]`, `{"a":null}`, `"\ud800"`} {
		f.Add(move)
	}
	f.Fuzz(func(t *testing.T, move string) {
		message := fmt.Appendf(nil, `{"apply":{"seat":1,"move":%s}}`, move)
		if protojson.Unmarshal(message, &gamev1.RefereeMessage{}) != nil {
			return // a referee cannot send it
		}
		session := game.Define(beginRace).NewSession(io.Discard)
		session.Answer([]byte(`{"begin":{"seats":2,"settings":{"goal":20}}}`))
		if answer := session.Answer(message); strings.HasPrefix(string(answer), `{"failure"`) {
			t.Errorf("%s got %s", move, answer)
		}
	})
}
