package protocol

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// BuiltIn is the program of a game that is linked into Palestra.
const BuiltIn = "built-in"

var (
	namePattern    = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)
	programPattern = regexp.MustCompile(`^(built-in|files:[0-9a-f]{64}|grpcs?://[\w.:\[\]-]+:\d{1,5})$`)
	filesPattern   = regexp.MustCompile(`^files:[0-9a-f]{64}$`)
	secretPattern  = regexp.MustCompile(`^([0-9a-f]{64})?$`)
)

const nameRule = "must begin with a letter, and have at most 40 lower-case letters, digits, hyphens and underscores"

// DefinitionError is a mistake in a game's definition.
type DefinitionError struct {
	// Key is the key of game.yaml that has the mistake, such as "metrics[1]".
	Key     string
	Problem string
}

func (e *DefinitionError) Error() string { return e.Problem }

func wrong(key, format string, args ...any) error {
	return &DefinitionError{Key: key, Problem: fmt.Sprintf(format, args...)}
}

// CheckSetup returns an error if a match's set-up is outside the limits.
func CheckSetup(setup *matchv1.CustomSetup) error {
	if err := CheckDefinition(setup.GetGame(), setup.GetDefinition()); err != nil {
		return err
	}
	switch size := proto.Size(setup.GetSettings()); {
	case size > maxSettingsBytes:
		return fmt.Errorf("the settings have %d bytes, and the limit is %d KiB", size, maxSettingsBytes>>10)
	case setup.GetSeed() >= 1<<31:
		return fmt.Errorf("the seed must be below 2^31, not %d", setup.GetSeed())
	case !secretPattern.MatchString(setup.GetSecret()):
		return fmt.Errorf("a secret must have 64 hexadecimal digits, not %.80q", setup.GetSecret())
	case len(setup.GetScenario()) > MaxTextBytes:
		return fmt.Errorf("a scenario's name may have %d bytes", MaxTextBytes)
	}
	for name, value := range setup.GetSettings().GetFields() {
		if err := checkValue(value, 0); err != nil {
			return fmt.Errorf("the setting %.40q %w", name, err)
		}
	}
	return nil
}

// CheckDefinition returns a *DefinitionError if a game's name or definition is not allowed.
func CheckDefinition(name string, d *gamev1.Definition) error {
	switch {
	case !namePattern.MatchString(name):
		return wrong("name", "the name %.50q %s", name, nameRule)
	case len(d.GetProgram()) > maxAddressBytes || !programPattern.MatchString(d.GetProgram()):
		return wrong("service", "%.80q is not a game's address: write grpc://HOST:PORT", d.GetProgram())
	case !isOneLine(d.GetSummary()):
		return wrong("summary", "the summary must be one line of at most %d bytes", MaxTextBytes)
	case d.GetRevision() == 0:
		return wrong("revision", "the revision counts from 1")
	case d.GetMaxTurns() < 1 || d.GetMaxTurns() > MaxTurns:
		return wrong("max_turns", "max_turns must be from 1 to %d, not %d", MaxTurns, d.GetMaxTurns())
	case !(d.GetAnswerSeconds() > 0 && d.GetAnswerSeconds() <= maxAnswerTime.Seconds()):
		return wrong("answer_time", "answer_time must be above 0, and at most %v", maxAnswerTime)
	}
	for _, check := range []func(*gamev1.Definition) error{checkSeats, checkMetrics, checkAgents} {
		if err := check(d); err != nil {
			return err
		}
	}
	return nil
}

func isOneLine(text string) bool {
	return len(text) <= MaxTextBytes && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' })
}

func checkSeats(d *gamev1.Definition) error {
	least, most := d.GetMinSeats(), d.GetMaxSeats()
	switch {
	case least < 1 || most > MaxSeats:
		return wrong("seats", "a game must have from 1 to %d seats", MaxSeats)
	case least > most:
		return wrong("seats", "give the least number of seats first, as in [%d, %d]", most, least)
	case d.GetSeats() < least || d.GetSeats() > most:
		return wrong("seats", "the game has from %d to %d seats, not %d", least, most, d.GetSeats())
	case least == 1 && !d.GetTeam():
		return wrong("mode", "one seat has no rival: write mode: team, or have at least 2 seats")
	}
	return nil
}

func checkMetrics(d *gamev1.Definition) error {
	switch count := len(d.GetMetrics()); {
	case count > maxMetrics:
		return wrong("metrics", "a game may have %d metrics, and this has %d", maxMetrics, count)
	case count == 0 && d.GetTeam():
		return wrong("metrics", "a team is judged by its metrics, so name at least one, as in metrics: [score]")
	}
	var names []string
	for i, metric := range d.GetMetrics() {
		key := fmt.Sprintf("metrics[%d]", i)
		switch name := metric.GetName(); {
		case !namePattern.MatchString(name):
			return wrong(key, "the metric's name %.50q %s", name, nameRule)
		case slices.Contains(names, name):
			return wrong(key, "the metric %s is listed twice", name)
		case !isOneLine(metric.GetLabel()) || !isOneLine(metric.GetUnit()):
			return wrong(key, "a label or a unit must be one line of at most %d bytes", MaxTextBytes)
		}
		names = append(names, metric.GetName())
	}
	return nil
}

func checkAgents(d *gamev1.Definition) error {
	if count := len(d.GetAgents()); count > maxAgents {
		return wrong("agents", "a game may have %d agents, and this has %d", maxAgents, count)
	}
	for _, agent := range d.GetAgents() {
		key := "agents." + agent.GetName()
		switch name := agent.GetName(); {
		case !namePattern.MatchString(name):
			return wrong(key, "the agent's name %.50q %s", name, nameRule)
		case slices.Contains([]string{"human", "stdio", "join", "files", "run", "serve", "controller", "unix", "grpc", "grpcs"}, name):
			return wrong(key, "the word %s already means a kind of seat: give the agent another name", name)
		case !filesPattern.MatchString(agent.GetFiles()) && !namePattern.MatchString(agent.GetArgument()):
			return wrong(key, "the agent %s has neither files nor a name in the game's program", name)
		}
	}
	return nil
}
