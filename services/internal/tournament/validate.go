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
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// The limits of a tournament. Its definition and its standings each fit in one
// gRPC message.
const (
	MaxEntrants = 500
	MaxMatches  = 1_000_000

	maxGames           = 100_000
	maxMaps            = 200
	maxSeeds           = 10_000
	maxMatchesAtOnce   = 10_000
	maxWaitSeconds     = 7 * 24 * 3600
	maxNameBytes       = 100
	maxTextBytes       = 4096
	maxDefinitionBytes = 3 << 20
)

// mistake is what is wrong with a definition, under the key that a file would give it.
type mistake struct {
	key     string
	index   int // in the list of entrants or maps, or -1
	problem string
}

func (m *mistake) Error() string { return m.problem }

func wrong(key, format string, args ...any) error { return wrongItem(key, -1, format, args...) }

func wrongItem(key string, index int, format string, args ...any) error {
	return &mistake{key, index, fmt.Sprintf(format, args...)}
}

func inRange[N int | uint32](key string, value, most N) error {
	if value < 1 || value > most {
		return wrong(key, "the number of %s must be from 1 to %d, not %d", key, most, value)
	}
	return nil
}

func isName(name string) bool {
	return strings.TrimSpace(name) != "" && name == plain.Line(name, maxNameBytes)
}

// Validate returns an error if a definition cannot be played. Whether its agents
// exist is for the seats to say.
func Validate(d *refereev1.TournamentDefinition) error {
	if err := checkOutline(d); err != nil {
		return err
	}
	return checkWorlds(d)
}

// checkOutline makes the quick checks, which are all those that need no map's terrain.
func checkOutline(d *refereev1.TournamentDefinition) error {
	checks := []func(*refereev1.TournamentDefinition) error{checkSettings, checkEntrants, checkFormat, checkSize, checkMaps}
	for _, check := range checks {
		if err := check(d); err != nil {
			return err
		}
	}
	return nil
}

func checkSettings(d *refereev1.TournamentDefinition) error {
	if _, err := games.Named(d.GetGame()); err != nil {
		return wrong("game", "%v", err)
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
	if valid := d.GetWaitSeconds() >= 0 && d.GetWaitSeconds() <= maxWaitSeconds; !valid {
		return wrong("wait", "the wait must be from 0 to 7 days")
	}
	return nil
}

func checkEntrants(d *refereev1.TournamentDefinition) error {
	game, _ := games.Named(d.GetGame())
	if n := len(d.GetEntrants()); n < game.Seats || n > MaxEntrants {
		return wrong("agents", "a %s tournament needs from %d to %d agents, and this has %d", game.Name, game.Seats, MaxEntrants, n)
	}
	named := map[string]bool{}
	for i, entrant := range d.GetEntrants() {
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

func checkFormat(d *refereev1.TournamentDefinition) error {
	formats := []string{RoundRobin, Gauntlet, Swiss}
	if d.GetGame() == games.Belkan {
		formats = []string{Maps}
	}
	format, n := d.GetFormat(), uint32(len(d.GetEntrants()))
	if !slices.Contains(formats, format) {
		return wrong("format", "%s has no format called %.40q: use %s", d.GetGame(), format, strings.Join(formats, " or "))
	}
	for _, setting := range []struct {
		key, format string
		given       bool
	}{
		{"rounds", Swiss, d.GetRounds() > 0}, {"challengers", Gauntlet, d.GetChallengers() > 0},
		{"maps", Maps, len(d.GetMaps()) > 0}, {"seeds", Maps, len(d.GetSeeds()) > 0},
		{"rules", Maps, d.GetRuleset() != ""}, {"steps", Maps, d.GetSteps() > 0},
	} {
		if setting.given && setting.format != format {
			return wrong(setting.key, "%s is not a setting of the %s format: remove it", setting.key, format)
		}
	}
	switch format {
	case Maps:
		return cmp.Or(inRange("maps", len(d.GetMaps()), maxMaps), inRange("seeds", len(d.GetSeeds()), maxSeeds),
			inRange("steps", d.GetSteps(), belkangame.MaxSteps), checkSeeds(d.GetSeeds()))
	case Swiss:
		return cmp.Or(inRange("games", d.GetGames(), maxGames), inRange("rounds", d.GetRounds(), mostRounds(n)))
	case Gauntlet:
		return cmp.Or(inRange("games", d.GetGames(), maxGames), inRange("challengers", d.GetChallengers(), n-1))
	}
	return inRange("games", d.GetGames(), maxGames)
}

// mostRounds returns the number of rounds in which some entrants can all meet.
func mostRounds(entrants uint32) uint32 { return entrants - 1 + entrants%2 }

func checkSeeds(seeds []uint32) error {
	seen := map[uint32]bool{}
	for _, seed := range seeds {
		switch {
		case seed > games.MaxSeed:
			return wrong("seeds", "seeds go up to %d, and one is %d", games.MaxSeed, seed)
		case seen[max(seed, 1)]:
			return wrong("seeds", "the seed %d is given twice (0 gives the same world as 1)", max(seed, 1))
		}
		seen[max(seed, 1)] = true
	}
	return nil
}

func checkSize(d *refereev1.TournamentDefinition) error {
	switch {
	case Matches(d) > MaxMatches:
		return wrong("games", "the tournament has %d matches, and the limit is %d", Matches(d), MaxMatches)
	case int64(d.GetSeed())+int64(Rounds(d)*gamesInRound(d))-1 > games.MaxSeed:
		return wrong("seed", "the games' seeds would pass %d: lower the seed", games.MaxSeed)
	case proto.Size(d) > maxDefinitionBytes:
		return wrong("maps", "the maps and agents' settings take %d bytes, and the limit is %d", proto.Size(d), maxDefinitionBytes)
	}
	return nil
}

func checkMaps(d *refereev1.TournamentDefinition) error {
	named := map[string]bool{}
	for i, terrain := range d.GetMaps() {
		if rules := belkan.Ruleset(d.GetRuleset()); rules != belkan.Missions && rules != belkan.Mapping {
			return wrong("rules", "the rules must be %s or %s, not %.40q", belkan.Missions, belkan.Mapping, rules)
		}
		name := terrain.GetName()
		if !isName(name) || named[name] {
			return wrongItem("maps", i, "the map %.100q needs a name of its own, of 1 to %d bytes", name, maxNameBytes)
		}
		named[name] = true
	}
	return nil
}

// checkWorlds sets up each map with the first seed.
func checkWorlds(d *refereev1.TournamentDefinition) error {
	for i, terrain := range d.GetMaps() {
		if _, err := games.New(Spec(d, Slot{Entrants: []int{0}, Game: i})); err != nil {
			return wrongItem("maps", i, "the map %q cannot be played: %v", terrain.GetName(), err)
		}
	}
	return nil
}
