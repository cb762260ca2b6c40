package assignment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/atlas"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// TournamentName is what reports call the class tournament.
const TournamentName = "Class tournament"

const (
	defaultRounds = 7
	maxPairGames  = 100
)

// Tournament is a contest among the whole class, with points by rank.
type Tournament struct {
	Hidden bool
	Points float64

	ranks      map[int]float64
	definition *refereev1.TournamentDefinition // with no entrants
	seat       *matchv1.Seat
	worlds     []Match // in Belkan
	secret     secret
}

func (p part) readTournament(keys tournamentKeys) (err error) {
	const under = "tournament."
	if p.Tournament != nil {
		return p.Errorf("tournament", "%s has a tournament already", File)
	}
	if err := cmp.Or(p.checkPoints(under, keys.Points), p.checkRanks(keys)); err != nil {
		return err
	}
	d := &refereev1.TournamentDefinition{Name: TournamentName, Game: p.Game, Clock: p.clock}
	t := &Tournament{Hidden: p.secret != nil, Points: keys.Points, ranks: keys.Ranks, definition: d, seat: p.seat("", ""), secret: p.secret}
	p.Tournament = t
	if p.Game == games.Belkan {
		if err := p.refuse(under, "format", "games", "rounds"); err != nil {
			return err
		}
		t.worlds, err = p.belkanMatches(under, keys.Worlds)
		// To the schedule, each of these is a map of its own.
		d.Format, d.Ruleset, d.Seeds = tournament.Maps, p.keys.Rules, []uint32{1}
		for _, world := range t.worlds {
			d.Maps = append(d.Maps, &refereev1.TournamentMap{Name: world.Title})
		}
		return err
	}

	d.Format, d.Games, d.Seed = cmp.Or(strings.ToLower(keys.Format), tournament.Swiss), cmp.Or(keys.Games, 2), p.secret.opening(1)
	switch {
	case d.GetGames() > maxPairGames:
		return p.Errorf(under+"games", "two students may play up to %d games", maxPairGames)
	case d.GetFormat() == tournament.Swiss:
		d.Rounds = cmp.Or(keys.Rounds, defaultRounds)
	case d.GetFormat() != tournament.RoundRobin:
		return p.Errorf(under+"format", "the format must be %s or %s, not %.40q", tournament.Swiss, tournament.RoundRobin, keys.Format)
	case p.Has(under + "rounds"):
		return p.Errorf(under+"rounds", "only the %s format has rounds", tournament.Swiss)
	}
	return p.refuse(under, "maps", "seeds")
}

// warmUp returns a case worth nothing, for an assignment that has only a tournament.
// It finds out whether a submission builds, and gives its author some feedback.
func (p part) warmUp() (c Case, err error) {
	const under = "tournament.warm_up." // no key of the file
	c = Case{Name: "Warm-up", Metric: metricsOf(p.Game)[0], Scale: Scale{Full: 100}, OnTimeout: Partial, OnCrash: Partial}
	if p.Game == games.Knights {
		c.Matches, err = p.knightGames(under, caseKeys{Opponents: []string{"random"}})
	} else {
		c.Matches, err = p.belkanMatches(under, worldKeys{Maps: []mapKeys{{source: atlas.Default}}})
	}
	return c, err
}

func (p part) checkRanks(keys tournamentKeys) error {
	most := keys.Points
	for _, rank := range slices.Sorted(maps.Keys(keys.Ranks)) {
		if points := keys.Ranks[rank]; rank < 1 || points < 0 || points > most {
			return p.Errorf("tournament.ranks", "rank %d earns %g points, and ranks go from 1, with points that fall from at most %g", rank, points, keys.Points)
		}
		most = keys.Ranks[rank]
	}
	return nil
}

// Among returns the tournament among some agents, each named by its index.
func (t *Tournament) Among(agents []string) *refereev1.TournamentDefinition {
	d := proto.CloneOf(t.definition)
	for i, agent := range agents {
		d.Entrants = append(d.Entrants, &refereev1.Entrant{Name: fmt.Sprint(i), Agent: agent})
	}
	// More rounds than opponents would only repeat games.
	d.Rounds = min(d.GetRounds(), uint32(max(0, len(agents)-1+len(agents)%2)))
	return d
}

// Spec returns what a slot of Among's tournament plays. As in Match.For, nothing in
// it says whose the agents are.
func (t *Tournament) Spec(d *refereev1.TournamentDefinition, slot tournament.Slot) *matchv1.Spec {
	agent := func(i int) string { return d.GetEntrants()[slot.Entrants[i]].GetAgent() }
	if t.worlds != nil {
		return t.worlds[slot.Game].For(agent(0))
	}
	spec := games.PairedSpec(d.GetSeed(), slot.Game, t.seat, t.seat)
	for i, seat := range spec.GetSeats() {
		seat.Name, seat.Agent = fmt.Sprint("player ", i+1), agent(i)
	}
	t.secret.hideSeeds(spec, fmt.Sprint("tournament/", slot.Game))
	return spec
}

// Earned returns the points for a rank, from 1, among some entrants.
func (t *Tournament) Earned(rank, entrants int) float64 {
	if len(t.ranks) == 0 {
		return Round(t.Points * float64(entrants-rank+1) / float64(entrants))
	}
	var points float64
	for last, earned := range t.ranks {
		if rank <= last {
			points = max(points, earned)
		}
	}
	return Round(points)
}
