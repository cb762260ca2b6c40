// Package belkan has the commands that only Belkan has: `palestra map`.
package belkan

import (
	"errors"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/mapview"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

// HelpVariables returns the ${names} that the tags of Belkan's flags use.
func HelpVariables() kong.Vars {
	return kong.Vars{
		"default_map":   maps.Default,
		"default_steps": strconv.Itoa(rules.Steps),
		"default_style": maps.DefaultStyle,
		"default_size":  strconv.Itoa(maps.DefaultSize),
		"styles":        strings.Join(maps.Styles(), ", "),
	}
}

// Map is `palestra map`.
type Map struct {
	List     mapListCommand     `cmd:"" help:"List the built-in maps."`
	Generate mapGenerateCommand `cmd:"" help:"Make a map from a seed or a secret."`
	Check    mapCheckCommand    `cmd:"" help:"Say whether maps can be played, and what is on them."`
	Show     mapShowCommand     `cmd:"" help:"Draw a map."`
}

// Help returns the details and examples for --help.
func (Map) Help() string {
	return `Example:
  palestra map generate --style lakes --seed 7 --out lakes.map
  palestra map show lakes.map`
}

type mapListCommand struct {
	JSON bool `help:"Print JSON."`
}

func (mapListCommand) Help() string {
	return `Example:
  palestra map list`
}

func (m *mapListCommand) Run(c *console.Console) error {
	if m.JSON {
		return c.PrintJSON(mapview.NewList())
	}
	return c.Print(mapview.NewList().String())
}

type mapCheckCommand struct {
	Maps []string `arg:"" name:"map" sep:"none" help:"Map files or built-in maps."`
	JSON bool     `help:"Print one line of JSON for each playable map."`
}

func (mapCheckCommand) Help() string {
	return `The exit status is 2 if any map cannot be played.

Example:
  palestra map check maps/*.map`
}

func (m *mapCheckCommand) Run(c *console.Console) error {
	var refusals []error
	for _, name := range m.Maps {
		terrain, err := maps.Load(name)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		if survey := mapview.NewSurvey(terrain); m.JSON {
			err = c.PrintJSON(survey)
		} else {
			err = c.Print(survey.String())
		}
		if err != nil {
			return err
		}
	}
	return console.BadInput(errors.Join(refusals...))
}

type mapShowCommand struct {
	Map  string `arg:"" help:"A map file or a built-in map."`
	Text bool   `xor:"form" help:"Print it as a clean map file."`
	JSON bool   `xor:"form" help:"Print its name and rows as JSON."`
}

func (mapShowCommand) Help() string {
	return `Examples:
  palestra map show realm100
  palestra map show valley30 --text > mine.map`
}

func (m *mapShowCommand) Run(c *console.Console) error {
	loaded, err := maps.Load(m.Map)
	if err != nil {
		return console.BadInput(err)
	}
	for _, warning := range loaded.Warnings {
		c.Say("warning: %s", warning)
	}
	switch {
	case m.Text:
		return c.Print(loaded.Text())
	case m.JSON:
		return c.PrintJSON(map[string]any{"name": loaded.Name, "rows": loaded.Rows})
	}
	terrain, err := world.NewMap(loaded.Rows)
	if err != nil {
		return err
	}
	return c.Print(mapview.Draw(terrain, c.Style()))
}
