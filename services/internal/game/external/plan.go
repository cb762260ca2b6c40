package external

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/palestra-arena/palestra/internal/plain"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// maxFileBytes bounds a file that a setting names.
const maxFileBytes = 256 << 10

// turnsSetting is the setting that, if a game has it, takes the place of max_turns in game.yaml.
const turnsSetting = "max_turns"

// Plan implements game.Kind. Settings give one scenario, which is named after those that differ
// from the defaults. A value must have the type of its default.
func (k *Kind) Plan(request game.Request) ([]game.Plan, error) {
	given := map[string]yamlfile.Value{}
	if err := request.Settings.Decode(given); err != nil {
		return nil, err
	}
	settings := k.Setup.GetSettings().AsMap()
	var changes []string
	namedBy := map[string]string{} // for each setting that the user gave, the key that has it
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		written, ok := given[name]
		if !ok {
			continue
		}
		value, err := written.Like(settings[name])
		if err != nil {
			return nil, request.Settings.Errorf(name, "%s: %w", name, err)
		}
		if !reflect.DeepEqual(value, settings[name]) {
			changes = append(changes, k.describeChange(name, value))
		}
		settings[name] = value
		namedBy[name] = name
	}
	k.followFileOptions(settings, namedBy)
	if err := k.readFiles(request, settings, namedBy); err != nil {
		return nil, err
	}
	scenario, err := k.Scenario(strings.Join(changes, ", "), settings)
	if err != nil {
		return nil, request.Settings.Errorf(turnsSetting, "%w", err)
	}
	if reason := k.refusal(scenario); reason != "" {
		return nil, request.Settings.Errorf(cmp.Or(request.Settings.Names()...), "%s", reason)
	}
	return game.Ready(k, scenario), nil
}

// followFileOptions gives each file setting the path that follows its option in a command line.
func (k *Kind) followFileOptions(settings map[string]any, namedBy map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(k.manifest.FileOptions)) {
		words := strings.Fields(fmt.Sprint(settings[name]))
		for i := 1; i < len(words); i++ {
			if target, ok := k.manifest.FileOptions[name][words[i-1]]; ok {
				settings[target] = strings.Trim(words[i], `"'`)
				namedBy[target] = namedBy[name]
			}
		}
	}
}

// readFiles replaces the path in each file setting with the file's text.
func (k *Kind) readFiles(request game.Request, settings map[string]any, namedBy map[string]string) error {
	for _, name := range k.manifest.FileSettings {
		if settings[name] == "" {
			continue
		}
		folder := request.Folder
		if namedBy[name] == "" {
			folder = nil // a default names one of the game's own files
		}
		key := cmp.Or(namedBy[name], name)
		text, err := k.readSetting(folder, key, fmt.Sprint(settings[name]))
		if err != nil {
			return request.Settings.Errorf(key, "%s: %w", name, err)
		}
		settings[name] = text
	}
	return nil
}

// refusal returns why a game that is linked in refuses a scenario, or "". Any other game can say
// so only when its match begins.
func (k *Kind) refusal(scenario game.Scenario) string {
	if k.newSession == nil {
		return ""
	}
	begin := &gamev1.Begin{Seats: k.Definition().GetSeats(), Settings: scenario.Spec.GetCustom().GetSettings()}
	message := &gamev1.RefereeMessage{Kind: &gamev1.RefereeMessage_Begin{Begin: begin}}
	answer, _ := k.newSession().Ask(context.Background(), message, 0) // the match reports a failure
	return answer.GetRefusal().GetReason()
}

// describeChange words one setting for a scenario's name. A file goes by its name alone.
func (k *Kind) describeChange(name string, value any) string {
	text, isText := value.(string)
	switch {
	case slices.Contains(k.manifest.FileSettings, name):
		return bundle.Stem(slashed(text))
	case slices.Contains(k.manifest.PrivateSettings, name):
		return "other " + name
	case isText:
		return name + "=" + text
	}
	encoded, _ := json.Marshal(value) // it came from YAML, with finite numbers only
	return name + "=" + string(encoded)
}

// Scenario returns a scenario with a name and all the settings that the game is to get, in the
// types of encoding/json.
func (k *Kind) Scenario(name string, settings map[string]any) (game.Scenario, error) {
	setup := proto.CloneOf(k.Setup)
	setup.Scenario = plain.Line(name, protocol.MaxTextBytes)
	var err error
	if setup.Settings, err = structpb.NewStruct(settings); err != nil {
		return game.Scenario{}, err
	}
	if turns, ok := setup.GetSettings().GetFields()[turnsSetting].AsInterface().(float64); ok {
		if turns < 1 || turns > protocol.MaxTurns {
			return game.Scenario{}, fmt.Errorf(
				"%s must be from 1 to %d, not %v",
				turnsSetting,
				protocol.MaxTurns,
				turns,
			)
		}
		setup.Definition.MaxTurns = uint32(turns)
	}
	return game.CustomScenario(setup), protocol.CheckSetup(setup)
}

// readSetting returns the text of a file. It looks in the user's folder, which may be nil, and
// then in the game's own.
func (k *Kind) readSetting(folder game.Folder, key, written string) (string, error) {
	if folder == nil {
		return k.readOwn(written)
	}
	_, text, err := folder.Read(key, written, maxFileBytes)
	if _, missing := errors.AsType[*game.MissingFile](err); missing {
		if own, ownErr := k.readOwn(written); ownErr == nil {
			return own, nil
		}
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}

// readOwn returns the text of one of the game's own files.
func (k *Kind) readOwn(written string) (string, error) {
	if k.folder == nil {
		return "", fmt.Errorf("a service has no files, so %.200q cannot be read: give a file of your own", written)
	}
	data, err := fs.ReadFile(k.folder, slashed(written))
	switch {
	case err != nil:
		return "", fmt.Errorf("there is no file %.200q among the game's", written)
	case len(data) > maxFileBytes:
		return "", fmt.Errorf("%s is too big: the limit is %d KiB", written, maxFileBytes>>10)
	}
	return strings.ReplaceAll(textfile.Decode(data), "\r\n", "\n"), nil
}

// slashed spells a path as a bundle does.
func slashed(written string) string { return path.Clean(strings.ReplaceAll(written, `\`, "/")) }
