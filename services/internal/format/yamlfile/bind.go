package yamlfile

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
)

// binder stores a file's values in Go values.
type binder struct {
	// stored skips the checks on a table of numbers. See DecodeStored.
	stored bool
}

// bind stores n in a Go value.
func (b binder) bind(n *node, into reflect.Value) error {
	if n.kind == empty || into.Type() == reflect.TypeFor[Deferred]() {
		return nil
	}
	if value, ok := into.Addr().Interface().(*Value); ok {
		value.node = n
		return nil
	}
	if short, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok && n.kind == scalar {
		return n.locate(short.UnmarshalText([]byte(n.text)))
	}
	switch into.Kind() {
	case reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		return b.bind(n, into.Elem())
	case reflect.Slice:
		return b.bindList(n.items(), into)
	case reflect.Struct, reflect.Map:
		if n.kind != mapping {
			return n.locate(errNotMapping)
		}
		if into.Kind() == reflect.Map {
			return b.bindMap(n, into)
		}
		return b.bindStruct(n, into)
	}
	if n.kind != scalar {
		return n.locate(errors.New("expected a single value: put text that has a colon or brackets in quotes"))
	}
	return n.locate(bindScalar(n.text, into))
}

// locate adds n's place and key to an error, if there is one.
func (n *node) locate(err error) error {
	switch {
	case err == nil:
		return nil
	case n.key == "":
		return n.errorf("%w", err)
	}
	return n.errorf("%s: %w", plain.Line(n.key, 40), err)
}

func (b binder) bindList(items []*node, into reflect.Value) error {
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if item.kind == empty {
			return item.errorf("this item of the list is empty: fill it in or remove it")
		}
		if err := b.bind(item, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (b binder) bindMap(n *node, into reflect.Value) error {
	into.Set(reflect.MakeMap(into.Type()))
	for _, child := range n.children {
		key := reflect.New(into.Type().Key()).Elem()
		value := reflect.New(into.Type().Elem()).Elem()
		if err := b.bind(&node{position: child.position, kind: scalar, text: child.key}, key); err != nil {
			return err
		}
		if err := b.bind(child, value); err != nil {
			return err
		}
		if !b.stored {
			isNumber := value.CanFloat() || value.CanInt() || value.CanUint()
			if isNumber && child.kind == empty {
				return child.errorf("the key %.40q has no value%s", child.key, commaHint(child))
			}
			if into.MapIndex(key).IsValid() { // as with 6 and 6.0
				return child.errorf("the key %.40q is given twice", child.key)
			}
		}
		into.SetMapIndex(key, value)
	}
	return nil
}

// commaHint returns advice for a key that begins with a digit. Between braces, YAML
// reads the decimal comma in {6: 7,5} as the start of a new key, 5.
func commaHint(n *node) string {
	if strings.IndexAny(n.key, "0123456789") != 0 {
		return ""
	}
	return ": a comma begins a new key, so write decimals with a point, as in 7.5"
}

func (b binder) bindStruct(n *node, into reflect.Value) error {
	fields := fieldsOf(into)
	for _, child := range n.children {
		field, known := fields[child.key]
		if !known {
			names := strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
			return child.errorf("unknown key %.40q%s", child.key, cmp.Or(commaHint(child), ": use one of "+names))
		}
		if err := b.bind(child, field); err != nil {
			return err
		}
	}
	return nil
}

func fieldsOf(value reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for field, fieldValue := range value.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case option == "inline":
			maps.Copy(fields, fieldsOf(fieldValue))
		case name != "" && name != "-":
			fields[name] = fieldValue
		}
	}
	return fields
}

func bindScalar(text string, into reflect.Value) error {
	switch {
	case into.Kind() == reflect.String:
		into.SetString(text)
	case into.Kind() == reflect.Bool:
		switch strings.ToLower(text) {
		case "true", "yes", "on":
			into.SetBool(true)
		case "false", "no", "off":
			into.SetBool(false)
		default:
			return fmt.Errorf("expected true or false, and found %.40q", text)
		}
	case into.CanInt():
		number, err := strconv.ParseInt(text, 10, into.Type().Bits())
		into.SetInt(number)
		return numberError(err, "a whole number", text)
	case into.CanUint():
		number, err := strconv.ParseUint(text, 10, into.Type().Bits())
		into.SetUint(number)
		return numberError(err, "a whole number from 0", text)
	case into.CanFloat():
		number, err := strconv.ParseFloat(text, into.Type().Bits())
		if math.IsNaN(number) || math.IsInf(number, 0) {
			err = strconv.ErrRange
		}
		into.SetFloat(number)
		return numberError(err, "a number such as 2.5", text)
	default:
		return fmt.Errorf("a %s cannot be read from a file", into.Type())
	}
	return nil
}

func numberError(err error, expected, text string) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%.40s is out of range", text)
	}
	return fmt.Errorf("expected %s, and found %.40q", expected, text)
}
