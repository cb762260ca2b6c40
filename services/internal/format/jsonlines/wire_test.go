package jsonlines

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

const usualState = `{"state": {"to_act": 1, "view": {"board": ["x.", ".o"], "é": [null, true, false, -1.5e3, {}]},` +
	`"legal_moves": [0, null, "a\n\u00e9\ud83d\ude00"], "seats": [{"rank": 2, "metrics": {"discs": 2.0}}, {}],` +
	`"frame": {"grid": {"legend": {"x": {"color": "red"}}, "clicks": [{"column": 0, "move": 0}]}}, "reusable": true}}`

const usualAction = `{"action":{"turn":3,"belkan":{"action":"left","sheet":[{"row":-1,"column":2}]}}}`

func TestUsualLinesTakeTheFastPath(t *testing.T) {
	for line, message := range map[string]proto.Message{
		usualState: new(gamev1.GameMessage), usualAction: new(agentv1.AgentMessage),
	} {
		if _, ok := toWire([]byte(line), message.ProtoReflect().Descriptor()); !ok {
			t.Errorf("it gave up on %s", line)
		}
	}
}

func FuzzTheFastPathAgreesWithProtojson(f *testing.F) {
	f.Add(usualState)
	f.Add(usualAction)
	for _, fields := range []string{
		`"to_act":1,"to_act":2`, `"to_act":01`, `"to_act":-1`, `"to_act":1.0`, `"to_act":4294967296`, `"to_act":null`,
		`"view":{"a":1,"b":{"a":1},"a":2}`, `"view":[1,]`, `"view":1e999`, `"view":+1`, `"view":1.`, `"view":nullx`,
		`"view":"\ud83d"`, `"view":"\x"`, "\"view\":\"\t\"", `"view":null`, `"legal_moves":null`, `"view":-0`,
		`"view":"` + strings.Repeat("long", 600_000) + `"`, `"view":` + strings.Repeat("[", 200) + strings.Repeat("]", 200),
		`},"refusal":{`, `}} {"state":{`, `"seats":[null]`, `"seats":[{"metrics":{"a":1,"\u0061":2}}]`,
	} {
		f.Add(`{"state":{` + fields + `}}`)
	}
	f.Fuzz(func(t *testing.T, line string) { checkAgreement(t, line) })
}

func TestTheFastPathAgreesWithProtojsonOnDamagedLines(t *testing.T) {
	const letters = `{}[]",:\ -+.019eEtnu`
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		line := []string{usualState, usualAction}[random.IntN(2)]
		for range 1 + random.IntN(2) {
			at, letter := random.IntN(len(line)), random.IntN(len(letters))
			line = line[:at] + letters[letter:letter+random.IntN(2)] + line[at+random.IntN(2):]
		}
		checkAgreement(t, line)
	}
}

func checkAgreement(t *testing.T, line string) {
	t.Helper()
	for _, fast := range []proto.Message{new(gamev1.GameMessage), new(agentv1.AgentMessage)} {
		wire, ok := toWire([]byte(line), fast.ProtoReflect().Descriptor())
		if !ok || !utf8.ValidString(line) {
			continue
		}
		slow := proto.Clone(fast)
		if err := protojson.Unmarshal([]byte(line), slow); err != nil {
			t.Fatalf("only the fast path accepts %.500s: %v", line, err)
		}
		if err := proto.Unmarshal(wire, fast); err != nil || !proto.Equal(fast, slow) {
			t.Fatalf("%.500s gives %v (%v), want %v", line, fast, err, slow)
		}
	}
}
