package tournament

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/plain"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// The limits of a tournament. Its definition and its standings each fit in one
// gRPC message.
const (
	MaxEntrants = 500
	MaxMatches  = 1_000_000

	maxGames           = 100_000
	maxScenarios       = 200
	maxSeeds           = 10_000
	maxMatchesAtOnce   = 10_000
	maxWaitSeconds     = 7 * 24 * 3600
	maxNameBytes       = 100
	maxTextBytes       = 4096
	maxDefinitionBytes = 3 << 20
)

// scenariosKey is the key of a mistake in a scenario. In a file, the place of such a
// mistake is the game's setting that asked for the scenario.
const scenariosKey = "scenarios"

// mistake is what is wrong with a definition, under the key that a file would give it.
type mistake struct {
	key     string
	index   int // in the list of entrants or scenarios, or -1
	problem string
}

func (m *mistake) Error() string { return m.problem }

func wrong(key, format string, args ...any) error { return wrongItem(key, -1, format, args...) }

func wrongItem(key string, index int, format string, args ...any) error {
	return &mistake{key, index, fmt.Sprintf(format, args...)}
}

func inRange(key string, value, most int) error {
	if value < 1 || value > most {
		return wrong(key, "the number of %s must be from 1 to %d, not %d", key, most, value)
	}
	return nil
}

func isName(name string) bool {
	return strings.TrimSpace(name) != "" && name == plain.Line(name, maxNameBytes)
}

// Validate returns an error if a definition cannot be played. It does not check that the
// agents exist: seat.Host does.
func Validate(games game.Catalog, d *refereev1.TournamentDefinition) error {
	t, err := Open(games, d)
	if err != nil {
		return err
	}
	return t.validate()
}

func (t *Tournament) validate() error {
	if err := t.checkOutline(0); err != nil {
		return err
	}
	random := game.Randomness{Seed: t.Definition.GetSeed()}
	if seeds := t.Definition.GetSeeds(); len(seeds) > 0 {
		random.Seed = seeds[0]
	}
	for i, scenario := range t.scenarios {
		if err := game.CheckSetUp(t.kind, t.kind.SetUp(scenario, random)); err != nil {
			return wrongItem(scenariosKey, i, "%v", err)
		}
	}
	return nil
}

// checkOutline makes the quick checks, which need only the facts of the scenarios.
// Scenarios that are not yet in the definition will add plannedBytes to it.
func (t *Tournament) checkOutline(plannedBytes int) error {
	for _, check := range []func() error{t.checkSettings, t.checkEntrants, t.checkFormat, t.checkScenarios} {
		if err := check(); err != nil {
			return err
		}
	}
	size := proto.Size(t.Definition) + plannedBytes
	lastSeed := int64(t.Definition.GetSeed()) + int64(t.Rounds()*t.gamesInRound()) - 1
	switch {
	case t.Matches() > MaxMatches:
		return wrong("games", "the tournament has %d matches, and the limit is %d", t.Matches(), MaxMatches)
	case lastSeed > game.MaxSeed:
		return wrong("seed", "the games' seeds would pass %d: lower the seed", game.MaxSeed)
	case size > maxDefinitionBytes:
		const format = "the %s and agents' settings take %d bytes, and the limit is %d"
		return wrongItem(scenariosKey, len(t.facts)-1, format, t.info.Scenario.Many, size, maxDefinitionBytes)
	}
	return nil
}

func (t *Tournament) checkSettings() error {
	d := t.Definition
	if d.GetGame() != t.info.Name {
		return wrong("game", "write the game's name as %s", t.info.Name)
	}
	if err := referee.CheckClock(d.GetClock()); err != nil {
		return wrong("clock", "%v", err)
	}
	if err := sandbox.CheckLimits(d.GetLimits()); err != nil {
		return wrong("limits", "%v", err)
	}
	if !isName(d.GetName()) {
		return wrong("name", "the name must be one line of 1 to %d bytes", maxNameBytes)
	}
	validWait := d.GetWaitSeconds() >= 0 && d.GetWaitSeconds() <= maxWaitSeconds // false for NaN
	if !validWait {
		return wrong("wait", "the wait must be from 0 to 7 days")
	}
	return nil
}

func (t *Tournament) checkEntrants() error {
	entrants := t.Definition.GetEntrants()
	if len(entrants) < t.info.Entrants() || len(entrants) > MaxEntrants {
		const format = "a %s tournament needs from %d to %d agents, and this has %d"
		return wrong("agents", format, t.info.Name, t.info.Entrants(), MaxEntrants, len(entrants))
	}
	named := map[string]bool{}
	for i, entrant := range entrants {
		problem := problemOf(entrant)
		if named[entrant.GetName()] {
			problem = "has the same name as another: rename one, as in NAME=AGENT"
		}
		if problem != "" {
			return wrongItem("agents", i, "the agent %.100q %s", entrant.GetName(), problem)
		}
		named[entrant.GetName()] = true
	}
	return nil
}

func problemOf(e *refereev1.Entrant) string {
	switch {
	case strings.TrimSpace(e.GetAgent()) == "":
		return "does not say which agent plays"
	case e.GetAgent() == string(seat.Stdio):
		return "plays on standard input and output, and so cannot enter a tournament: use run:COMMAND"
	case !isName(e.GetName()):
		return fmt.Sprintf("needs a name of one line, of 1 to %d bytes", maxNameBytes)
	case max(len(e.GetAgent()), len(e.GetDirectory()), len(e.GetToken())) > maxTextBytes:
		return fmt.Sprintf("has a spec, a folder or a token of more than %d bytes", maxTextBytes)
	case strings.ContainsFunc(e.GetToken(), func(r rune) bool { return r <= ' ' || r > '~' }):
		return "has a token with a space or a character outside ASCII"
	case e.GetMaxMatches() > maxMatchesAtOnce:
		return fmt.Sprintf("has a max_matches above %d", maxMatchesAtOnce)
	case e.GetCa() != "" && !x509.NewCertPool().AppendCertsFromPEM([]byte(e.GetCa())):
		return "has a ca with no certificate in PEM"
	}
	return ""
}

// formatsOf returns the formats that suit a game, with the default first.
func formatsOf(info game.Info) []string {
	if info.Mode == game.Team {
		return []string{Maps}
	}
	return []string{RoundRobin, Gauntlet, Swiss}
}

func (t *Tournament) checkFormat() error {
	d := t.Definition
	format, formats := d.GetFormat(), formatsOf(t.info)
	if !slices.Contains(formats, format) {
		return wrong(
			"format",
			"%s has no format called %.40q: use %s",
			t.info.Name,
			format,
			strings.Join(formats, " or "),
		)
	}
	for _, setting := range []struct {
		key, format string
		given       bool
	}{
		{"rounds", Swiss, d.GetRounds() > 0},
		{"challengers", Gauntlet, d.GetChallengers() > 0},
		{"seeds", Maps, len(d.GetSeeds()) > 0},
	} {
		if setting.given && setting.format != format {
			return wrong(setting.key, "%s is not a setting of the %s format: remove it", setting.key, format)
		}
	}

	if format == Maps {
		return cmp.Or(inRange("seeds", len(d.GetSeeds()), maxSeeds), checkSeeds(d.GetSeeds()))
	}
	if err := inRange("games", int(d.GetGames()), maxGames); err != nil {
		return err
	}
	entrants := len(d.GetEntrants())
	switch format {
	case Swiss:
		return inRange("rounds", int(d.GetRounds()), MaxRounds(entrants, t.info.Seats))
	case Gauntlet:
		return inRange("challengers", int(d.GetChallengers()), entrants-(t.info.Seats-1))
	}
	return nil
}

func checkSeeds(seeds []uint32) error {
	seen := map[uint32]bool{}
	for _, seed := range seeds {
		switch {
		case seed > game.MaxSeed:
			return wrong("seeds", "seeds go up to %d, and one is %d", game.MaxSeed, seed)
		case seen[max(seed, 1)]:
			return wrong(
				"seeds",
				"the seed %d is given twice (0 gives the same world as 1 in some games)",
				max(seed, 1),
			)
		}
		seen[max(seed, 1)] = true
	}
	return nil
}

func (t *Tournament) checkScenarios() error {
	d := t.Definition
	_, hasOwnFields := t.kind.(game.TournamentFields)
	usesOwnFields := len(d.GetMaps()) > 0 || d.GetRuleset() != "" || d.GetSteps() > 0
	switch {
	case usesOwnFields && !hasOwnFields:
		return wrong("game", "maps, ruleset and steps are not settings of %s: remove them", t.info.Name)
	case hasOwnFields && len(d.GetScenarios()) > 0:
		return wrong("game", "%s takes maps, ruleset and steps in place of scenarios", t.info.Name)
	}
	if err := inRange(t.info.Scenario.Many, len(t.facts), maxScenarios); err != nil {
		return err
	}
	named := map[string]bool{}
	for i := range t.facts {
		name := t.scenarioName(i)
		if !isName(name) || named[name] {
			const format = "the %s %.100q needs a name of its own, of 1 to %d bytes"
			return wrongItem(scenariosKey, i, format, t.info.Scenario.One, name, maxNameBytes)
		}
		named[name] = true
	}
	return nil
}
