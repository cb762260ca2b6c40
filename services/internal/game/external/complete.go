package external

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Complete implements game.Completer. It reads the settings of a set-up without a definition as
// `play --set` does, except that a path can name only one of the game's own files.
func (k *Kind) Complete(spec *matchv1.Spec, seed uint32) error {
	given := spec.GetCustom()
	if given.GetDefinition() != nil {
		return nil
	}
	settings := new(yamlfile.Section)
	fields := given.GetSettings().GetFields()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		settings.AddText(name, textOf(fields[name]))
	}
	request := game.Request{Settings: settings, MaxScenarios: 1, Warn: func(string, string, ...any) {}}
	plans, err := game.PlanFor(k, request)
	if err != nil {
		return err
	}
	scenario, err := plans[0].Build()
	if err != nil {
		return err
	}
	spec.Setup = k.SetUp(scenario, game.Randomness{Seed: cmp.Or(given.GetSeed(), seed), Secret: given.GetSecret()}).
		GetSetup()
	return nil
}

// textOf returns a value as a flag would have it.
func textOf(value *structpb.Value) string {
	if text, ok := value.GetKind().(*structpb.Value_StringValue); ok {
		return text.StringValue
	}
	encoded, _ := value.MarshalJSON() // a number that is not finite gives no text, which no setting accepts
	return string(encoded)
}
