// Package jsonlines is the agent protocol as lines of JSON: protobuf's mapping, with
// snake_case names and zero values written out.
package jsonlines

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
)

// Append appends a message of the agent protocol as one line. Unlike protojson, which
// varies its spacing on purpose, it gives the same bytes in every build: no spaces,
// fields in the schema's order, and map keys sorted.
func Append(out []byte, message proto.Message) []byte {
	return append(appendMessage(out, message.ProtoReflect()), '\n')
}

func appendMessage(out []byte, message protoreflect.Message) []byte {
	schema := message.Descriptor()
	switch schema.FullName() {
	case "google.protobuf.Value":
		return appendJSON(out, message.Interface().(*structpb.Value))
	case "google.protobuf.Struct":
		return appendObject(out, message.Interface().(*structpb.Struct))
	}
	out = append(out, '{')
	fields := schema.Fields()
	for i := range fields.Len() {
		field := fields.Get(i)
		if isOptional(field) && !message.Has(field) {
			continue
		}
		out = appendKey(out, field)
		switch value := message.Get(field); {
		case field.IsMap():
			out = appendMap(out, field, value.Map())
		case field.IsList():
			out = append(out, '[')
			list := value.List()
			for n := range list.Len() {
				out = appendValue(separate(out), field, list.Get(n))
			}
			out = append(out, ']')
		default:
			out = appendValue(out, field, value)
		}
	}
	return append(out, '}')
}

func appendKey(out []byte, field protoreflect.FieldDescriptor) []byte {
	out = append(separate(out), '"')
	out = append(out, field.Name()...)
	return append(out, '"', ':')
}

// isOptional reports whether a field is left out when it is not set. A snapshot has no presence in the
// schema, but an empty one means that the game gives none.
func isOptional(field protoreflect.FieldDescriptor) bool {
	return field.HasPresence() || field.FullName() == "palestra.agent.v1.CustomView.snapshot"
}

// appendJSON appends a value of any shape, such as a custom game's view. A whole number
// has no decimal point, so that an agent can use it as an index.
func appendJSON(out []byte, value *structpb.Value) []byte {
	switch kind := value.GetKind().(type) {
	case *structpb.Value_NumberValue:
		return appendDouble(out, kind.NumberValue)
	case *structpb.Value_StringValue:
		return appendString(out, kind.StringValue)
	case *structpb.Value_BoolValue:
		return strconv.AppendBool(out, kind.BoolValue)
	case *structpb.Value_StructValue:
		return appendObject(out, kind.StructValue)
	case *structpb.Value_ListValue:
		out = append(out, '[')
		for _, item := range kind.ListValue.GetValues() {
			out = appendJSON(separate(out), item)
		}
		return append(out, ']')
	}
	return append(out, "null"...)
}

func appendObject(out []byte, object *structpb.Struct) []byte {
	out = append(out, '{')
	for _, key := range slices.Sorted(maps.Keys(object.GetFields())) {
		out = appendString(separate(out), key)
		out = append(out, ':')
		out = appendJSON(out, object.GetFields()[key])
	}
	return append(out, '}')
}

// separate appends a comma, unless an object or an array has just begun.
func separate(out []byte) []byte {
	if last := out[len(out)-1]; last == '{' || last == '[' {
		return out
	}
	return append(out, ',')
}

func appendMap(out []byte, field protoreflect.FieldDescriptor, entries protoreflect.Map) []byte {
	var keys []protoreflect.MapKey
	for key := range entries.Range {
		keys = append(keys, key)
	}
	slices.SortFunc(keys, func(a, b protoreflect.MapKey) int { return strings.Compare(a.String(), b.String()) })
	out = append(out, '{')
	for _, key := range keys {
		out = appendString(separate(out), key.String())
		out = append(out, ':')
		out = appendValue(out, field.MapValue(), entries.Get(key))
	}
	return append(out, '}')
}

func appendValue(out []byte, field protoreflect.FieldDescriptor, value protoreflect.Value) []byte {
	switch field.Kind() {
	case protoreflect.Uint32Kind:
		return strconv.AppendUint(out, value.Uint(), 10)
	case protoreflect.Int32Kind:
		return strconv.AppendInt(out, value.Int(), 10)
	case protoreflect.StringKind:
		return appendString(out, value.String())
	case protoreflect.BoolKind:
		return strconv.AppendBool(out, value.Bool())
	case protoreflect.DoubleKind:
		return appendDouble(out, value.Float())
	case protoreflect.MessageKind:
		return appendMessage(out, value.Message())
	}
	panic("the agent protocol has no " + field.Kind().String() + " fields, yet here is " + string(field.FullName()))
}

// appendDouble never writes an exponent, which a hand-made parser might not expect.
func appendDouble(out []byte, number float64) []byte {
	switch {
	case math.IsNaN(number):
		return append(out, `"NaN"`...)
	case math.IsInf(number, 1):
		return append(out, `"Infinity"`...)
	case math.IsInf(number, -1):
		return append(out, `"-Infinity"`...)
	}
	return strconv.AppendFloat(out, number, 'f', -1, 64)
}

func appendString(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r < ' ':
			out = append(out, '\\', 'u', '0', '0', hex[r>>4], hex[r&0xf])
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
