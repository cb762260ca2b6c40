package game

import "google.golang.org/protobuf/proto"

// Request is what a user asks of a game: its settings, and the means to follow them.
type Request struct {
	Settings Settings
	// Folder holds the files that the settings name.
	Folder Folder
	// Secret is set for a hidden case. All that is generated must then come from it.
	Secret Secret
	// Graded is true if marks depend on the scenarios. A game should then ask for a choice
	// such as the map, and not fall back on a default.
	Graded bool
	// MaxScenarios and MaxBytes bound the number of scenarios and their total size. A game
	// that can make many must stop at these limits. MaxBytes may be 0, for no limit.
	MaxScenarios, MaxBytes int
	// Warn reports a setting that is allowed, but is probably a mistake.
	Warn func(key, format string, args ...any)
}

// Plan is a scenario that is not yet built. Building may take seconds, as it does to draw
// a large map, so a caller first makes every check that the plan allows.
type Plan struct {
	Facts Facts
	// Key is the setting that asked for the scenario, such as "maps[2]", for errors.
	Key string
	// Bytes is about the size of the scenario's set-up.
	Bytes int
	// Build makes the scenario. Its errors name no place.
	Build func() (Scenario, error)
}

// Ready returns the plan of a scenario that takes no work to build.
func Ready(kind Kind, scenario Scenario) []Plan {
	build := func() (Scenario, error) { return scenario, nil }
	return []Plan{{Facts: kind.Describe(scenario.Spec), Bytes: proto.Size(scenario.Spec), Build: build}}
}

// Settings are a game's own keys, as a user wrote them in files or flags. A key may go
// deeper than a setting's name, as "maps[2].size" does.
type Settings interface {
	// Decode fills in a struct by its `yaml` tags. An absent key leaves its field as it
	// was, and an unknown key is an error.
	Decode(into any) error
	// Names returns the settings that the user gave.
	Names() []string
	// Has reports whether the user gave a value for a key.
	Has(key string) bool
	// Errorf returns an error that begins with the place where a key was written.
	Errorf(key, format string, args ...any) error
}
