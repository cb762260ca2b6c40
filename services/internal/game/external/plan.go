package external

import (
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
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		folder := game.Folder(nil) // a default names one of the game's own files
		if written, ok := given[name]; ok {
			value, err := written.Like(settings[name])
			if err != nil {
				return nil, request.Settings.Errorf(name, "%s: %w", name, err)
			}
			if !reflect.DeepEqual(value, settings[name]) {
				changes = append(changes, k.describeChange(name, value))
			}
			settings[name] = value
			folder = request.Folder
		}
		if slices.Contains(k.manifest.FileSettings, name) && settings[name] != "" {
			text, err := k.readSetting(folder, name, fmt.Sprint(settings[name]))
			if err != nil {
				return nil, request.Settings.Errorf(name, "%s: %w", name, err)
			}
			settings[name] = text
		}
	}
	scenario, err := k.Scenario(strings.Join(changes, ", "), settings)
	if err != nil {
		return nil, request.Settings.Errorf(turnsSetting, "%w", err)
	}
	return game.Ready(k, scenario), nil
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
			return game.Scenario{}, fmt.Errorf("%s must be from 1 to %d, not %v", turnsSetting, protocol.MaxTurns, turns)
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
