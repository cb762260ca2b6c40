package yamlfile

import (
	"errors"
	"reflect"
	"regexp"
	"strings"
)

// Value is the type of a field that takes a value of any shape, such as a game's setting.
// The zero value is an absent one.
type Value struct{ node *node }

// plainNumber matches what is surely meant as a number. It leaves 007 and 1_000 as text.
var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d{1,2})?$`)

// JSON returns the value in the types of encoding/json. Text in quotes is always text.
func (v Value) JSON() any {
	n := v.node
	if n == nil {
		return nil
	}
	switch n.kind {
	case list:
		items := make([]any, len(n.children))
		for i, child := range n.children {
			items[i] = Value{node: child}.JSON()
		}
		return items
	case mapping:
		fields := make(map[string]any, len(n.children))
		for _, child := range n.children {
			fields[child.key] = Value{node: child}.JSON()
		}
		return fields
	case scalar:
		return n.scalarJSON()
	default:
		return nil
	}
}

func (n *node) scalarJSON() any {
	var number float64
	switch lower := strings.ToLower(n.text); {
	case n.quoted:
	case lower == "true" || lower == "false":
		return lower == "true"
	case plainNumber.MatchString(n.text) && bindScalar(n.text, reflect.ValueOf(&number).Elem()) == nil:
		return number
	}
	return n.text
}

// Like is JSON for a value that must have the same type as an example, unless that is nil.
// A list or a mapping may also be given as its text, as a flag has it. Errors name no place.
func (v Value) Like(example any) (any, error) {
	if v.node == nil || example == nil {
		return v.JSON(), nil
	}
	switch example.(type) {
	case []any, map[string]any:
		return v.collectionLike(example)
	}
	if v.node.kind != scalar {
		return nil, errors.New("expected a single value")
	}
	value := reflect.New(reflect.TypeOf(example)).Elem()
	err := bindScalar(v.node.text, value)
	return value.Interface(), err
}

func (v Value) collectionLike(example any) (any, error) {
	n := v.node
	if n.kind == scalar && strings.IndexAny(n.text, "[{") == 0 {
		var err error
		if n, err = parse(n.text); err != nil {
			return nil, err
		}
	}
	if _, wantsList := example.([]any); wantsList {
		return Value{node: &node{kind: list, children: n.items()}}.JSON(), nil
	}
	if n.kind != mapping {
		return nil, errors.New("expected keys with values, as in {size: 3}")
	}
	return Value{node: n}.JSON(), nil
}
