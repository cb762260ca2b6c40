package jsonlines

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// This file is the fast path of DecodeInto. protojson sets each field by reflection, which is a third
// of the referee's time in a game that is a program. Translating a line to protobuf's binary form and
// unmarshalling that is several times as quick.
//
// The translation covers only JSON as programs usually write it. It gives up on anything else, right
// or wrong, and protojson then decides. So it never changes what a line means.

// maxWireDepth is the nesting at which the translation gives up.
const maxWireDepth = 64

// The numbers of the fields of google.protobuf.Value, of the one field of a Struct or a ListValue,
// and of the fields of a map's entry.
const (
	nullField, numberField, stringField, boolField, structField, listField = 1, 2, 3, 4, 5, 6

	itemsField           = 1
	keyField, valueField = 1, 2
)

// translator turns JSON into protobuf's binary form. Each method that returns a bool reports
// whether the translation can go on.
type translator struct {
	rest  string // of the JSON
	wire  []byte
	depth int
	keys  []string // of the maps that are open
}

// toWire translates a line of valid UTF-8 that holds one message.
func toWire(line []byte, schema protoreflect.MessageDescriptor) (wire []byte, ok bool) {
	t := translator{rest: string(line), wire: make([]byte, 0, 2*len(line))}
	ok = t.message(schema) && t.rest == ""
	return t.wire, ok
}

func (t *translator) message(schema protoreflect.MessageDescriptor) bool {
	switch name := schema.FullName(); {
	case name == "google.protobuf.Value":
		return t.anyValue()
	case name == "google.protobuf.Struct":
		return t.anyObject()
	case name.Parent() == "google.protobuf":
		return false
	}
	var fields, oneofs bitSet
	return t.object(func(key string) bool {
		field := schema.Fields().ByName(protoreflect.Name(key))
		if field == nil || !fields.add(field.Index()) {
			return false
		}
		if oneof := field.ContainingOneof(); oneof != nil && !oneofs.add(oneof.Index()) {
			return false
		}
		switch {
		case field.IsMap():
			return field.MapKey().Kind() == protoreflect.StringKind &&
				t.entries(field.Number(), func() bool { return t.single(field.MapValue()) })
		case field.IsList():
			return t.sequence('[', ']', func() bool { return t.single(field) })
		}
		return t.single(field)
	})
}

type bitSet uint64

// add reports whether an index is new, and small enough for the set.
func (s *bitSet) add(index int) bool {
	before := *s
	*s |= 1 << index
	return *s != before
}

// single translates one value of a field.
func (t *translator) single(field protoreflect.FieldDescriptor) bool {
	switch number := field.Number(); field.Kind() {
	case protoreflect.MessageKind:
		return t.nested(number, func() bool { return t.message(field.Message()) })
	case protoreflect.StringKind:
		return t.text(number)
	case protoreflect.DoubleKind:
		return t.double(number)
	case protoreflect.BoolKind:
		return t.boolean(number)
	case protoreflect.Uint32Kind:
		value, err := strconv.ParseUint(t.readNumber(), 10, 32)
		t.appendVarint(number, value)
		return err == nil
	case protoreflect.Int32Kind:
		value, err := strconv.ParseInt(t.readNumber(), 10, 32)
		t.appendVarint(number, uint64(value))
		return err == nil
	}
	return false
}

// anyValue translates any JSON into the fields of a google.protobuf.Value.
func (t *translator) anyValue() bool {
	switch t.peek() {
	case '{':
		return t.nested(structField, t.anyObject)
	case '[':
		return t.nested(listField, func() bool {
			return t.sequence('[', ']', func() bool { return t.nested(itemsField, t.anyValue) })
		})
	case '"':
		return t.text(stringField)
	case 't', 'f':
		return t.boolean(boolField)
	case 'n':
		t.appendVarint(nullField, 0)
		return t.readWord("null")
	}
	return t.double(numberField)
}

func (t *translator) anyObject() bool {
	return t.entries(itemsField, func() bool { return t.nested(valueField, t.anyValue) })
}

// entries translates an object into a map, unless it has a key twice.
func (t *translator) entries(number protowire.Number, value func() bool) bool {
	first := len(t.keys)
	ok := t.object(func(key string) bool {
		t.keys = append(t.keys, key)
		return t.nested(number, func() bool {
			t.appendString(keyField, key)
			return value()
		})
	})
	own := t.keys[first:]
	t.keys = t.keys[:first]
	slices.Sort(own)
	return ok && len(slices.Compact(own)) == len(own)
}

// nested writes a field whose bytes come from body. Its length is not known beforehand, so it always
// gets a varint of four bytes, which is enough for any line within the limit.
func (t *translator) nested(number protowire.Number, body func() bool) bool {
	const lengthBytes, more = 4, 0x80
	t.wire = protowire.AppendTag(t.wire, number, protowire.BytesType)
	t.wire = append(t.wire, make([]byte, lengthBytes)...)
	start := len(t.wire)
	t.depth++
	ok := t.depth < maxWireDepth && body()
	t.depth--
	n := len(t.wire) - start
	copy(t.wire[start-lengthBytes:], []byte{byte(n) | more, byte(n>>7) | more, byte(n>>14) | more, byte(n >> 21)})
	return ok && n < 1<<(7*lengthBytes)
}

func (t *translator) text(number protowire.Number) bool {
	value, ok := t.readString()
	t.appendString(number, value)
	return ok
}

func (t *translator) double(number protowire.Number) bool {
	value, err := strconv.ParseFloat(t.readNumber(), 64)
	t.wire = protowire.AppendTag(t.wire, number, protowire.Fixed64Type)
	t.wire = protowire.AppendFixed64(t.wire, math.Float64bits(value))
	return err == nil
}

func (t *translator) boolean(number protowire.Number) bool {
	value := t.readWord("true")
	t.appendVarint(number, protowire.EncodeBool(value))
	return value || t.readWord("false")
}

func (t *translator) appendVarint(number protowire.Number, value uint64) {
	t.wire = protowire.AppendVarint(protowire.AppendTag(t.wire, number, protowire.VarintType), value)
}

func (t *translator) appendString(number protowire.Number, value string) {
	t.wire = protowire.AppendString(protowire.AppendTag(t.wire, number, protowire.BytesType), value)
}

// object calls member for each key of an object, to translate the value that follows.
func (t *translator) object(member func(key string) bool) bool {
	return t.sequence('{', '}', func() bool {
		key, ok := t.readString()
		return ok && t.readByte(':') && member(key)
	})
}

// sequence calls item for each of the items between two brackets.
func (t *translator) sequence(opening, closing byte, item func() bool) bool {
	if !t.readByte(opening) {
		return false
	}
	if t.readByte(closing) {
		return true
	}
	for item() {
		if !t.readByte(',') {
			return t.readByte(closing)
		}
	}
	return false
}

// peek skips spaces, and returns the next byte, or 0 at the end.
func (t *translator) peek() byte {
	for t.rest != "" {
		if t.rest[0] != ' ' {
			return t.rest[0]
		}
		t.rest = t.rest[1:]
	}
	return 0
}

func (t *translator) readByte(want byte) bool {
	if t.peek() != want {
		return false
	}
	t.rest = t.rest[1:]
	return true
}

func (t *translator) readWord(word string) (found bool) {
	t.peek()
	t.rest, found = strings.CutPrefix(t.rest, word)
	return found
}

// readNumber returns the text of the next number, or "" if there is none that JSON allows.
func (t *translator) readNumber() string {
	t.peek()
	end, onlyDigits := 0, true
	for ; end < len(t.rest); end++ {
		if c := t.rest[end]; c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E' {
			onlyDigits = false
		} else if c < '0' || c > '9' {
			break
		}
	}
	number := t.rest[:end]
	t.rest = t.rest[end:]
	if onlyDigits && (end <= 1 || number[0] != '0') || json.Valid([]byte(number)) {
		return number
	}
	return ""
}

func (t *translator) readString() (value string, ok bool) {
	if t.peek() != '"' {
		return "", false
	}
	escaped := false
	for i := 1; i < len(t.rest) && t.rest[i] >= ' '; i++ {
		switch t.rest[i] {
		case '\\':
			escaped = true
			i++
		case '"':
			quoted := t.rest[:i+1]
			t.rest = t.rest[i+1:]
			if escaped {
				return unescape(quoted)
			}
			return quoted[1:i], true
		}
	}
	return "", false
}

// unescape gives up on half a surrogate pair, for which encoding/json puts a replacement character.
func unescape(quoted string) (value string, ok bool) {
	err := json.Unmarshal([]byte(quoted), &value)
	return value, err == nil && !strings.ContainsRune(value, utf8.RuneError)
}
