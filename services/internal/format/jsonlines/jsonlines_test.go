package jsonlines_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

// anyJSON draws a JSON value that nests at most depth deep.
func anyJSON(t *rapid.T, depth int) any {
	switch rapid.IntRange(0, 3+2*min(depth, 1)).Draw(t, "kind") {
	case 1:
		return rapid.Bool().Draw(t, "flag")
	case 2:
		return rapid.Float64().Draw(t, "double")
	case 3:
		return rapid.String().Draw(t, "text")
	case 4:
		return []any{anyJSON(t, depth-1), anyJSON(t, depth-1)}
	case 5:
		return map[string]any{"z": anyJSON(t, depth-1), rapid.String().Draw(t, "key"): anyJSON(t, depth-1)}
	}
	return nil
}

func TestACustomViewIsPlainJSON(t *testing.T) {
	view, err := structpb.NewValue(map[string]any{"row": []any{2, 0.5, nil}, "full": false})
	if err != nil {
		t.Fatal(err)
	}
	custom := &agentv1.CustomView{View: view, LegalMoves: []*structpb.Value{structpb.NewNumberValue(2)}}
	const want = `{"view":{"full":false,"row":[2,0.5,null]},"legal_moves":[2]}` + "\n"
	if got := string(jsonlines.Append(nil, custom)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	custom.Snapshot = "e30="
	if got := string(jsonlines.Append(nil, custom)); !strings.HasSuffix(got, `[2],"snapshot":"e30="}`+"\n") {
		t.Errorf("with a snapshot, got %s", got)
	}
}

// fill sets some of a message's fields, of whatever kinds the schema has.
func fill(t *rapid.T, message protoreflect.Message) {
	if value, ok := message.Interface().(*structpb.Value); ok {
		drawn, err := structpb.NewValue(anyJSON(t, 3))
		if err != nil {
			t.Fatal(err)
		}
		value.Kind = drawn.GetKind()
		return
	}
	value := func(field protoreflect.FieldDescriptor, blank protoreflect.Value) protoreflect.Value {
		switch field.Kind() {
		case protoreflect.MessageKind:
			fill(t, blank.Message())
			return blank
		case protoreflect.StringKind:
			return protoreflect.ValueOf(rapid.String().Draw(t, "text"))
		case protoreflect.BoolKind:
			return protoreflect.ValueOf(rapid.Bool().Draw(t, "flag"))
		case protoreflect.DoubleKind:
			return protoreflect.ValueOf(rapid.Float64().Draw(t, "double"))
		case protoreflect.Int32Kind:
			return protoreflect.ValueOf(rapid.Int32().Draw(t, "int"))
		}
		return protoreflect.ValueOf(rapid.Uint32().Draw(t, "uint"))
	}
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		for field, n := fields.Get(i), rapid.IntRange(0, 2).Draw(t, "count"); n > 0; n-- {
			switch {
			case field.IsMap():
				entries := message.Mutable(field).Map()
				entries.Set(
					value(field.MapKey(), protoreflect.Value{}).MapKey(),
					value(field.MapValue(), entries.NewValue()),
				)
			case field.IsList():
				list := message.Mutable(field).List()
				list.Append(value(field, list.NewElement()))
			default:
				message.Set(field, value(field, message.NewField(field)))
			}
		}
	}
}

func TestLinesAreProtobufsMapping(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		for _, message := range []proto.Message{new(agentv1.RefereeMessage), new(agentv1.AgentMessage)} {
			fill(t, message.ProtoReflect())
			if sent, ok := message.(*agentv1.RefereeMessage); ok && sent.GetObservation().GetCustom() != nil {
				sent.GetObservation().GetCustom().Snapshot += "=" // an empty one is left out on purpose
			}
			line := jsonlines.Append(nil, message)
			official, _ := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(message)
			var got, want any
			err := errors.Join(json.Unmarshal(line, &got), json.Unmarshal(official, &want))
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("got %s, want %s (%v)", line, official, err)
			}
			if strings.Index(string(line), "\n") != len(line)-1 {
				t.Fatalf("%q is not one line", line)
			}
			if _, fromAgent := message.(*agentv1.AgentMessage); fromAgent {
				if back, err := jsonlines.Decode(line); err != nil || !proto.Equal(back, message) {
					t.Fatalf("%s reads back as %v (%v)", line, back, err)
				}
			}
		}
	})
}

func TestLinesAsProgramsWriteThem(t *testing.T) {
	const want = `{"action":{"turn":3,"note":"","knights":{"knight_id":200,"movement":0}}}` + "\n"
	for _, line := range []string{
		`{"action": {"knights": {"knight_id": 200}, "turn": 3}}`,
		"\ufeff" + `{"action":{"turn":3,"knights":{"knightId":200}}}` + "\r",
		`  {"action":{"turn":3.0,"note":null,"knights":{"knight_id":"200"}}}`,
	} {
		message, err := jsonlines.Decode([]byte(line))
		if got := string(jsonlines.Append(nil, message)); err != nil || got != want {
			t.Errorf("%q reads as %s (%v)", line, got, err)
		}
	}
	if message, err := jsonlines.Decode([]byte(" \r")); message != nil || err != nil {
		t.Errorf("a blank line reads as %v (%v)", message, err)
	}
	message, _ := jsonlines.Decode([]byte(`{"action":{"belkan":{"sheet":[{"letters":"T` + "\xff\xfe" + `S"}]}}}`))
	if got := message.GetAction().GetBelkan().GetSheet()[0].GetLetters(); got != "T\ufffd\ufffdS" {
		t.Errorf("two bad bytes became %q, which shifts the cells after them", got)
	}
}

var mistakes = map[string]string{
	`thinking...`:                    `the line "thinking..." is not a JSON object: stdout is only for the protocol`,
	`{'ready': {}}`:                  `is not one whole JSON object: invalid character '\''`,
	`{`:                              `is not one whole JSON object`,
	`{"ready":{}}{"ready":{}}`:       `is not one whole JSON object`,
	`{"turn":1}`:                     `unknown field "turn" in a message, which may have ready, action`,
	`{"ready":true}`:                 `ready must be an object with name, version, not true`,
	`{"ready":{},"action":{}}`:       `"action" and "ready" cannot be in one message`,
	`{"ready":{},"ready":{}}`:        `gives a field twice`,
	`{"action":{"turn":1.5}}`:        `action.turn must be a whole number from 0, not 1.5`,
	`{"action":{"belkan":"left"}}`:   `action.belkan must be an object with action, sheet, plan, not "left"`,
	`{"action":{"note":["a list"]}}`: `action.note must be a string`,

	`{"action":{"knights":{"knight_movement":1}}}`:   `unknown field "knight_movement" in action.knights, which may have knight_id, movement`,
	`{"action":{"knights":{"movement":-1}}}`:         `action.knights.movement must be a whole number from 0, not -1`,
	`{"action":{"belkan":{"sheet":{}}}}`:             `action.belkan.sheet must be an array`,
	`{"action":{"belkan":{"sheet":[{},{"col":1}]}}}`: `unknown field "col" in action.belkan.sheet[1]`,
}

func TestMistakesAreNamed(t *testing.T) {
	for line, want := range mistakes {
		if _, err := jsonlines.Decode([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for line := range mistakes {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		message, err := jsonlines.Decode(line)
		if err != nil && len(err.Error()) > 2000 {
			t.Fatalf("an error of %d bytes", len(err.Error()))
		}
		if message != nil {
			back, err := jsonlines.Decode(jsonlines.Append(nil, message))
			if err != nil || !proto.Equal(back, message) {
				t.Fatalf("%v reads back as %v (%v)", message, back, err)
			}
		}
	})
}
