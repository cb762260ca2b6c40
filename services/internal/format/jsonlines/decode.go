package jsonlines

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/palestra-arena/palestra/internal/plain"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

const quoteBytes = 80

// ErrText is wrapped by the error for a line that does not even begin as JSON does,
// which is nearly always a stray print.
var ErrText = errors.New("stdout is only for the protocol, so print to stderr")

// Decode reads an agent's line, and returns nil for a blank one. An error says what
// is wrong in words for the agent's author.
func Decode(line []byte) (*agentv1.AgentMessage, error) {
	message := new(agentv1.AgentMessage)
	if blank, err := DecodeInto(line, message); blank || err != nil {
		return nil, err
	}
	return message, nil
}

// DecodeInto is Decode for a message of any type, such as a game's.
func DecodeInto(line []byte, message proto.Message) (blank bool, err error) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	if len(line) == 0 {
		return true, nil
	}
	if !utf8.Valid(line) {
		// Each bad byte becomes one replacement character, so that a row of cells keeps its length.
		line = []byte(string(bytes.Runes(line)))
	}
	if line[0] != '{' {
		return false, fmt.Errorf("the line %q is not a JSON object: %w", quote(line), ErrText)
	}
	if wire, ok := toWire(line, message.ProtoReflect().Descriptor()); ok && proto.Unmarshal(wire, message) == nil {
		return false, nil
	}
	if protojson.Unmarshal(line, message) != nil {
		return false, diagnose(line, message.ProtoReflect().Descriptor())
	}
	return false, nil
}

func quote(text []byte) string {
	if len(text) > quoteBytes {
		return plain.Line(string(text[:quoteBytes]), quoteBytes) + "…"
	}
	return plain.Line(string(text), 3*quoteBytes)
}

// notFinite matches a key whose value is one of the words that Python writes for such numbers.
var notFinite = regexp.MustCompile(`("[^"]*")\s*:\s*(NaN|-?Infinity)\b`)

// diagnose finds what protojson objected to. Its own errors are terse, and their
// wording changes from build to build.
func diagnose(line []byte, schema protoreflect.MessageDescriptor) error {
	var whole json.RawMessage
	if err := json.Unmarshal(line, &whole); err != nil {
		if match := notFinite.FindSubmatch(line); match != nil {
			return fmt.Errorf("%s is %s, which is not finite, and so is not JSON", quote(match[1]), match[2])
		}
		return fmt.Errorf("the line %q is not one whole JSON object: %w", quote(line), err)
	}
	if err := diagnoseMessage(whole, schema, ""); err != nil {
		return err
	}
	return fmt.Errorf("the line %q gives a field twice, or has a broken \\u escape", quote(line))
}

func diagnoseMessage(raw json.RawMessage, schema protoreflect.MessageDescriptor, path string) error {
	var object map[string]json.RawMessage
	if json.Unmarshal(raw, &object) != nil {
		return fmt.Errorf("%s must be an object with %s, not %s", path, fieldNames(schema), quote(raw))
	}
	chosen := map[protoreflect.OneofDescriptor]string{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		field := schema.Fields().ByTextName(key)
		if field == nil {
			field = schema.Fields().ByJSONName(key)
		}
		if field == nil {
			return fmt.Errorf("unknown field %q in %s, which may have %s",
				quote([]byte(key)), cmp.Or(path, "a message"), fieldNames(schema))
		}
		if string(object[key]) == "null" {
			continue
		}
		if err := diagnoseField(object[key], field, strings.TrimPrefix(path+"."+key, ".")); err != nil {
			return err
		}
		if oneof := field.ContainingOneof(); oneof != nil {
			if other := chosen[oneof]; other != "" {
				return fmt.Errorf("%q and %q cannot be in one message", other, key)
			}
			chosen[oneof] = key
		}
	}
	return nil
}

func diagnoseField(raw json.RawMessage, field protoreflect.FieldDescriptor, path string) error {
	if field.IsMap() {
		return diagnoseMap(raw, field.MapValue(), path)
	}
	if !field.IsList() {
		return diagnoseValue(raw, field, path)
	}
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		return fmt.Errorf("%s must be an array, not %s", path, quote(raw))
	}
	for i, item := range items {
		if err := diagnoseValue(item, field, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

func diagnoseMap(raw json.RawMessage, values protoreflect.FieldDescriptor, path string) error {
	var object map[string]json.RawMessage
	if json.Unmarshal(raw, &object) != nil {
		return fmt.Errorf("%s must be an object, not %s", path, quote(raw))
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if err := diagnoseValue(object[key], values, path+"."+quote([]byte(key))); err != nil {
			return err
		}
	}
	return nil
}

func diagnoseValue(raw json.RawMessage, field protoreflect.FieldDescriptor, path string) error {
	want := "a string"
	switch field.Kind() {
	case protoreflect.MessageKind:
		if field.Message().FullName() == "google.protobuf.Value" {
			return nil // it takes any JSON
		}
		if string(raw) != "null" {
			return diagnoseMessage(raw, field.Message(), path)
		}
		want = "an object"
	case protoreflect.Uint32Kind:
		if isWhole(raw, 0, 1<<32-1) {
			return nil
		}
		want = "a whole number from 0"
	case protoreflect.Int32Kind:
		if isWhole(raw, -1<<31, 1<<31-1) {
			return nil
		}
		want = "a whole number of 32 bits"
	case protoreflect.DoubleKind:
		if string(raw) != "null" && json.Unmarshal(raw, new(float64)) == nil {
			return nil
		}
		want = "a finite number"
	case protoreflect.BoolKind:
		if json.Unmarshal(raw, new(bool)) == nil {
			return nil
		}
		want = "true or false"
	default:
		if raw[0] == '"' {
			return nil
		}
	}
	return fmt.Errorf("%s must be %s, not %s", path, want, quote(raw))
}

// isWhole takes a number in quotes too, as protobuf's mapping does.
func isWhole(raw json.RawMessage, least, most float64) bool {
	var number float64
	if json.Unmarshal(bytes.Trim(raw, `"`), &number) != nil {
		return false
	}
	return number >= least && number <= most && number == float64(int64(number))
}

func fieldNames(schema protoreflect.MessageDescriptor) string {
	names := make([]string, schema.Fields().Len())
	for i := range names {
		names[i] = string(schema.Fields().Get(i).Name())
	}
	return strings.Join(names, ", ")
}
