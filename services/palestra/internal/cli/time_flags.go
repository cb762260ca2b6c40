package cli

import (
	"fmt"
	"reflect"
	"time"

	"github.com/alecthomas/kong"

	"github.com/palestra-arena/palestra/services/internal/format/span"
)

// timeFlags makes every flag that is a length of time read as it does in a file.
func timeFlags() kong.Option {
	return kong.OptionFunc(func(k *kong.Kong) error {
		if err := kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(decodeTime)).Apply(k); err != nil {
			return err
		}
		return kong.TypeMapper(reflect.TypeFor[[]time.Duration](), kong.MapperFunc(decodeTimes)).Apply(k)
	})
}

func decodeTime(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("time", &text); err != nil {
		return err
	}
	var length span.Span
	if err := length.UnmarshalText([]byte(text)); err != nil {
		return err
	}
	target.SetInt(int64(length))
	return nil
}

// decodeTimes reads one time, or several with commas between them. Each of several needs
// its unit, since 1,5s may be meant as one and a half seconds.
func decodeTimes(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("time", &text); err != nil {
		return err
	}
	items := kong.SplitEscaped(text, ',')
	for _, item := range items {
		var length span.Span
		if err := length.UnmarshalText([]byte(item)); err != nil {
			return err
		}
		if err := new(span.WithUnit).UnmarshalText([]byte(item)); err != nil && len(items) > 1 {
			return fmt.Errorf("%.40q is unclear: write one time as 1.5s, or one for each agent as 1s,5s", text)
		}
		target.Set(reflect.Append(target, reflect.ValueOf(time.Duration(length))))
	}
	return nil
}
