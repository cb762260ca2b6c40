package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Mode says who sits in a game's seats.
type Mode string

// The modes.
const (
	// Versus has a different entrant in each seat, and the result ranks them.
	Versus Mode = "versus"
	// Team has one entrant in every seat, and the result is its metrics. A game of one
	// seat is a team of one.
	Team Mode = "team"
)

// Info describes a game.
type Info struct {
	// Name is what commands, files and the protocol call the game. It is in lower case.
	Name string
	// Summary is one line for lists and help.
	Summary string
	// Revision counts the changes to the rules, from 1.
	Revision uint32

	Seats int
	// MinSeats and MaxSeats are what WithSeats accepts. They may be 0 if that is only Seats.
	MinSeats, MaxSeats int

	Mode Mode
	// Open is true if nothing is hidden from any seat. Only then may one player watch
	// another's match.
	Open bool

	// MoveSeconds and BankSeconds are the default time limits. A limit of 0 does not apply.
	MoveSeconds, BankSeconds float64

	// Metrics are the numbers that a result gives for each seat, the most important first.
	Metrics []Metric
	// Settings names the keys that Kind.Plan accepts.
	Settings []string

	// Scenario is the game's word for one of its scenarios, such as "map".
	Scenario Noun
	// Turn is the game's word for a turn, such as "ply".
	Turn Noun
	// Endings puts the game's endings into words that can follow "wins", such as "on
	// captures". An ending that is not listed is worded from its name, as in "by forfeit".
	Endings map[string]string
	// Deaths puts the causes of death in a result into words, such as "life ran out".
	Deaths map[string]string

	// SampleAgents are built-in agents that play the game, from weak to strong. None of
	// them uses up its clock.
	SampleAgents []string
}

// Entrants returns how many entrants one match has.
func (i Info) Entrants() int {
	if i.Mode == Team {
		return 1
	}
	return i.Seats
}

// Clock returns a new copy of the game's default clock.
func (i Info) Clock() *matchv1.Clock {
	const marginSeconds, startupSeconds = 0.05, 30
	return &matchv1.Clock{
		MoveSeconds:    i.MoveSeconds,
		BankSeconds:    i.BankSeconds,
		MarginSeconds:  marginSeconds,
		StartupSeconds: startupSeconds,
	}
}

// HasSetting reports whether the game has a setting with this name.
func (i Info) HasSetting(name string) bool { return slices.Contains(i.Settings, name) }

// EndingPhrase returns the words for how a match ended, which can follow "wins".
func (i Info) EndingPhrase(ending string) string {
	if phrase, ok := i.Endings[ending]; ok {
		return phrase
	}
	return "by " + strings.ReplaceAll(ending, "_", " ")
}

// Noun is a word for something that is counted.
type Noun struct{ One, Many string }

// Count returns a number with its noun, as in "1 ply" and "2 plies".
func (n Noun) Count(count int) string {
	return fmt.Sprint(count, " ", english.PluralWord(count, n.One, n.Many))
}

// Metric is one number in a seat's result. Every report takes its words from here.
type Metric struct {
	// Name is its key in results and files, such as "map_percent".
	Name string
	// Noun is what it counts. For a percentage, One is what it is a share of.
	Noun Noun
	// Percent is true for a share from 0 to 100.
	Percent bool
	// LowerIsBetter is true for a cost, such as deaths.
	LowerIsBetter bool
	// YesNo is true for a metric that is 1 or 0.
	YesNo bool
	// HideZero is true if a line of results leaves it out when it is 0.
	HideZero bool
}

// Label returns the heading of a column of bare numbers, such as "missions" or "map %".
func (m Metric) Label() string {
	if m.Percent {
		return m.Noun.One + " %"
	}
	return m.Noun.Many
}

// Phrase puts a value into words, as in "3 missions" or "41.50% of the map".
func (m Metric) Phrase(value float64) string {
	switch {
	case m.YesNo && value == 1:
		return m.Noun.One + ": yes"
	case m.YesNo && value == 0:
		return m.Noun.One + ": no"
	case m.Percent:
		return fmt.Sprintf("%.2f%% of the %s", value, m.Noun.One)
	case value == float64(int(value)):
		return m.Noun.Count(int(value))
	}
	return fmt.Sprintf("%.2f %s", value, m.Noun.Many)
}

// Mean returns the heading and the cell for a mean in a table, such as "mean map" and
// "41.50%".
func (m Metric) Mean(value float64) (heading, cell string) {
	if m.Percent {
		return "mean " + m.Noun.One, fmt.Sprintf("%.2f%%", value)
	}
	return "mean " + m.Noun.Many, fmt.Sprintf("%.1f", value)
}

// Phrases puts each of some metrics into words, with its value from a seat's result.
func Phrases(metrics []Metric, values map[string]float64) []string {
	var phrases []string
	for _, metric := range metrics {
		if value := values[metric.Name]; value != 0 || !metric.HideZero {
			phrases = append(phrases, metric.Phrase(value))
		}
	}
	return phrases
}

// Goals returns the metrics of which more is better. Only these can earn points in an
// assignment.
func (i Info) Goals() []Metric {
	return slices.DeleteFunc(slices.Clone(i.Metrics), func(m Metric) bool { return m.LowerIsBetter })
}
