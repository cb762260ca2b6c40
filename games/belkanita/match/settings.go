package match

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/games/belkanita/generate"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// settings are those of game.yaml.
type settings struct {
	Level       int    `json:"level"`
	Map         string `json:"map"` // the text of the file
	Engineer    string `json:"engineer"`
	Technician  string `json:"technician"`
	Leak        string `json:"leak"`
	Steps       *int   `json:"steps"`
	Energy      *int   `json:"energy"`
	ImpactLimit *int   `json:"impact_limit"`
	Args        string `json:"args"`
}

// resolve returns the map and the case that the settings ask for.
func (s settings) resolve(start game.Start) (*rules.Map, rules.Case, error) {
	c := rules.DefaultCase()
	switch {
	case s.Args != "": // the course's command line says all, so its seed is 0 by default
	case start.Secret != "":
		c.Seed = start.Rand.IntN(math.MaxInt32)
	default:
		c.Seed = int(start.Seed)
	}
	if err := s.apply(&c); err != nil {
		return nil, c, err
	}
	if s.Map != "" {
		m, err := rules.ParseMap(s.Map)
		return m, c, err
	}
	if c.Starts != rules.DefaultCase().Starts || len(c.Goals) > 0 {
		return nil, c, errors.New("a start or a leak needs a map: give one with the setting map, or with -m in args")
	}
	m, generated := generate.Case(start.Rand.Uint64(), c.Level)
	err := s.apply(&generated)
	return m, generated, err
}

// apply changes a case by every setting that is given.
func (s settings) apply(c *rules.Case) error {
	c.Level = s.Level
	c.Steps = *cmp.Or(s.Steps, &c.Steps)
	c.Energy = *cmp.Or(s.Energy, &c.Energy)
	c.ImpactLimit = *cmp.Or(s.ImpactLimit, &c.ImpactLimit)
	usualGoals := c.Goals
	c.Goals = nil // or else the leak would be added after them
	for _, place := range []struct{ name, option, value, form string }{
		{"engineer", "-i", s.Engineer, "ROW COLUMN HEADING"},
		{"technician", "-t", s.Technician, "ROW COLUMN HEADING"},
	} {
		if err := applyPlace(c, place.option, place.value, place.form); err != nil {
			return fmt.Errorf("%s: %w", place.name, err)
		}
	}
	if err := c.Parse(s.Args); err != nil {
		return fmt.Errorf("args: %w", err)
	}
	if err := applyPlace(c, "-O", s.Leak, "ROW COLUMN"); err != nil {
		return fmt.Errorf("leak: %w", err)
	}
	if len(c.Goals) == 0 {
		c.Goals = usualGoals
	}
	return c.Validate()
}

// applyPlace passes a setting's numbers to the course's option for it. The form names them.
func applyPlace(c *rules.Case, option, value, form string) error {
	if value == "" {
		return nil
	}
	words := strings.Fields(strings.ReplaceAll(value, ",", " "))
	wellFormed := len(words) == len(strings.Fields(form))
	for _, word := range words {
		number, err := strconv.Atoi(word)
		wellFormed = wellFormed && err == nil && (number >= 0 || option != "-O")
	}
	if !wellFormed {
		return fmt.Errorf("give the whole numbers %s, and not %.40q", form, value)
	}
	return c.Parse(option + " " + strings.Join(words, " "))
}
