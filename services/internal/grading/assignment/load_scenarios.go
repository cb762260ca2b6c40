package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// scenarioPlans are the scenarios of a case or of the tournament, before they are built.
type scenarioPlans struct {
	kind     game.Kind
	plans    []game.Plan
	settings *yamlfile.Section
}

// planScenarios has the game read the settings under some keys, such as those of a case and
// of one of its matches. Each adds to those before, and to those at the top of assignment.yaml.
// Graded is as in game.Request.
func (p part) planScenarios(graded bool, prefixes ...string) (scenarioPlans, error) {
	settings := p.Section(prefixes[len(prefixes)-1] + "maps")
	settings.Add(p.visibleFile, "rules")
	settings.Add(p.visibleFile, "steps")
	if err := settings.AddAll(p.visibleFile, "settings"); err != nil {
		return scenarioPlans{}, err
	}
	for _, prefix := range prefixes {
		settings.Add(p.File, prefix+"maps")
		if err := settings.AddAll(p.File, prefix+"settings"); err != nil {
			return scenarioPlans{}, err
		}
	}

	warn := func(key, format string, args ...any) {
		// A setting at the top is read again for each case.
		warning := settings.Errorf(key, format, args...).Error()
		if !slices.Contains(p.Warnings, warning) {
			p.Warnings = append(p.Warnings, warning)
		}
	}
	plans, err := game.PlanFor(p.Kind, game.Request{
		Settings:     settings,
		Folder:       gameFolder{part: p, warn: warn},
		Secret:       p.secret,
		Graded:       graded,
		MaxScenarios: MaxMatches,
		Warn:         warn,
	})
	return scenarioPlans{kind: p.Kind, plans: plans, settings: settings}, err
}

// build does the slow work of making the scenarios.
func (s scenarioPlans) build() ([]game.Scenario, error) {
	scenarios := make([]game.Scenario, len(s.plans))
	for i, plan := range s.plans {
		scenario, err := plan.Build()
		if err != nil {
			return nil, s.settings.Errorf(plan.Key, "%w", err)
		}
		scenarios[i] = scenario
	}
	return scenarios, nil
}

// check returns an error if a match of scenario i cannot be played.
func (s scenarioPlans) check(i int, spec *matchv1.Spec) error {
	if err := game.CheckSetUp(s.kind, spec); err != nil {
		return s.settings.Errorf(s.plans[i].Key, "%w", err)
	}
	return nil
}

// gameFolder lets a game read files in the assignment's folder, or else in the game's own, and keeps
// them with the part.
type gameFolder struct {
	part part
	warn func(key, format string, args ...any)
}

// Read implements game.Folder.
func (f gameFolder) Read(key, written string, maxBytes int) (name, text string, err error) {
	name, err = pathInside(written)
	if err != nil {
		return "", "", err
	}
	data, err := f.part.read(name, maxBytes)
	kept := name
	if own := f.part.own; own != nil && errors.Is(err, fs.ErrNotExist) {
		data, err = f.part.readIn(own.folder, name, maxBytes)
		kept = path.Join(own.home, name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", &game.MissingFile{Description: fmt.Sprintf("%.200q in the assignment's folder", name)}
	} else if err != nil {
		return "", "", err
	}
	if warning := f.part.keep(name, map[string][]byte{kept: data}); warning != "" {
		f.warn(key, "%s", warning)
	}
	return name, textfile.Decode(data), nil
}

// pathInside returns a path as fs.FS takes it, if it stays in the assignment's folder.
func pathInside(written string) (string, error) {
	name := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if !fs.ValidPath(name) || name == "." || strings.Contains(name, ":") {
		const format = "%.200q is not inside the assignment's folder: copy it there, so that the folder is complete"
		return "", fmt.Errorf(format, written)
	}
	return name, nil
}

// keep adds the files of a map or an agent with some name to those of the part. It returns
// a warning if the part is hidden and students get any of them.
func (p part) keep(name string, files map[string][]byte) (warning string) {
	for file := range files {
		_, public := p.visibleFiles[file]
		if public && p.secret != nil {
			warning = fmt.Sprintf("%s is also named in %s, so students can see it", name, File)
		}
	}
	maps.Copy(p.files, files)
	return warning
}
