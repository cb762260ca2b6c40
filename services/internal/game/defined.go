package game

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
)

// Defined is the Kind of a game that speaks the game protocol, as far as a spec describes it.
// It has no files and no code, so it cannot plan scenarios or start a match. Package external
// adds what the files give, and seat.Host starts the game's program.
type Defined struct {
	// Setup has the game's name, its definition and its settings. It must not be changed.
	Setup *matchv1.CustomSetup
}

// Definition returns the game's definition, which must not be changed.
func (d Defined) Definition() *gamev1.Definition { return d.Setup.GetDefinition() }

// DefinitionOf returns a game's definition, or nil if it does not speak the game protocol.
func DefinitionOf(kind Kind) *gamev1.Definition {
	if defined, ok := kind.(interface{ Definition() *gamev1.Definition }); ok {
		return defined.Definition()
	}
	return nil
}

// IsProgram reports whether a spec's game is someone's files or service, and not Palestra's own code.
func IsProgram(spec *matchv1.Spec) bool { return isProgram(spec.GetCustom().GetDefinition()) }

func isProgram(definition *gamev1.Definition) bool {
	return definition != nil && definition.GetProgram() != protocol.BuiltIn
}

// Info implements Kind.
func (d Defined) Info() Info {
	definition := d.Definition()
	info := Info{
		Name:         d.Setup.GetGame(),
		Summary:      definition.GetSummary(),
		Revision:     definition.GetRevision(),
		Seats:        int(definition.GetSeats()),
		MinSeats:     int(definition.GetMinSeats()),
		MaxSeats:     int(definition.GetMaxSeats()),
		Mode:         Versus,
		Open:         definition.GetOpen(),
		MoveSeconds:  definition.GetMoveSeconds(),
		BankSeconds:  definition.GetBankSeconds(),
		Settings:     slices.Sorted(maps.Keys(d.Setup.GetSettings().GetFields())),
		Scenario:     Noun{One: "scenario", Many: "scenarios"},
		Turn:         Noun{One: "turn", Many: "turns"},
		Endings:      map[string]string{protocol.EndingTurnLimit: "at the turn limit"},
		SampleAgents: []string{"random"},
	}
	if definition.GetTeam() {
		info.Mode = Team
	}
	for _, metric := range definition.GetMetrics() {
		info.Metrics = append(info.Metrics, metricOf(metric))
	}
	return info
}

func metricOf(defined *gamev1.Metric) Metric {
	label := cmp.Or(defined.GetLabel(), strings.ReplaceAll(defined.GetName(), "_", " "))
	metric := Metric{
		Name:          defined.GetName(),
		Noun:          Noun{One: label, Many: label},
		LowerIsBetter: defined.GetLowerIsBetter(),
		HideZero:      defined.GetHideZero(),
	}
	switch unit := defined.GetUnit(); unit {
	case "":
		metric.Noun.One = singular(label)
	case "yes/no":
		metric.YesNo = true
	case "%":
		metric.Percent = true
	default:
		withUnit := fmt.Sprintf("%s (%s)", label, unit)
		metric.Noun = Noun{One: withUnit, Many: withUnit}
	}
	return metric
}

// singular undoes a regular English plural, and leaves any doubtful word as it is.
func singular(label string) string {
	for _, doubtful := range []string{"ss", "us", "is", "ies", "ses", "xes", "hes"} {
		if strings.HasSuffix(label, doubtful) {
			return label
		}
	}
	return cmp.Or(strings.TrimSuffix(label, "s"), label)
}

// Plan implements Kind.
func (d Defined) Plan(Request) ([]Plan, error) {
	return nil, fmt.Errorf("the settings of %s cannot be read without its game.yaml", d.Setup.GetGame())
}

// SetUp implements Kind.
func (Defined) SetUp(scenario Scenario, random Randomness) *matchv1.Spec {
	return CustomSpec(scenario, random)
}

// Inspect implements Kind. Only the game's program can tell whether it accepts the settings.
func (Defined) Inspect(spec *matchv1.Spec) error { return protocol.CheckSetup(spec.GetCustom()) }

// Describe implements Kind.
func (Defined) Describe(spec *matchv1.Spec) Facts {
	setup := spec.GetCustom()
	return Facts{Scenario: setup.GetScenario(), MaxTurns: int(setup.GetDefinition().GetMaxTurns())}
}

// Start implements Kind.
func (d Defined) Start(context.Context, *matchv1.Spec) (Instance, error) {
	return nil, fmt.Errorf("%s is a program, which is not run here", d.Setup.GetGame())
}

// SeatRange returns the least and the most seats that the game allows.
func (i Info) SeatRange() (least, most int) {
	return cmp.Or(i.MinSeats, i.Seats), cmp.Or(i.MaxSeats, i.Seats)
}

// WithSeats returns a game with a number of seats, or an error if it does not allow that number.
func WithSeats(kind Kind, seats int) (Kind, error) {
	info := kind.Info()
	least, most := info.SeatRange()
	resizer, resizes := kind.(Resizer)
	switch {
	case seats == info.Seats:
		return kind, nil
	case !resizes || least == most:
		return nil, fmt.Errorf("%s has %d seats, not %d", info.Name, info.Seats, seats)
	case seats < least || seats > most:
		return nil, fmt.Errorf("%s has from %d to %d seats, not %d", info.Name, least, most, seats)
	}
	return resizer.Resized(seats), nil
}
