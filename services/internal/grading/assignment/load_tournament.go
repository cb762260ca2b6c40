package assignment

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

const (
	tournamentPrefix = "tournament."
	defaultRounds    = 7
	maxTableGames    = 100
)

func (p part) readTournament(keys tournamentKeys) error {
	if p.Tournament != nil {
		return p.Errorf("tournament", "%s has a tournament already", File)
	}
	if err := cmp.Or(p.checkPoints(tournamentPrefix, keys.Points), p.checkRanks(keys)); err != nil {
		return err
	}
	scenarios, err := p.planScenarios(true, tournamentPrefix)
	if err != nil {
		return err
	}
	p.Tournament = p.newTournament(TournamentName, keys.Points, scenarios)
	p.Tournament.ranks = keys.Ranks
	if p.info.Mode == game.Team {
		return p.readTeamFormat(keys, scenarios)
	}
	return p.readRivalFormat(keys)
}

// newTournament returns a tournament that has no format yet. It gets its scenarios when
// the slow steps run.
func (p part) newTournament(name string, points float64, scenarios scenarioPlans) *Tournament {
	t := &Tournament{
		Hidden: p.secret != nil,
		Points: points,
		definition: &refereev1.TournamentDefinition{
			Name: name, Game: p.Game, Clock: p.clock, Limits: p.limits, Seed: 1,
		},
		kind:   p.Kind,
		secret: p.secret,
	}
	p.slowSteps = append(p.slowSteps, func() (err error) {
		t.scenarios, err = scenarios.build()
		if err != nil {
			return err
		}
		return t.checkScenarios(scenarios)
	})
	return t
}

// checkScenarios returns an error if a scenario cannot be played with one of the seeds.
func (t *Tournament) checkScenarios(plans scenarioPlans) error {
	seeds := t.definition.GetSeeds()
	if len(seeds) == 0 {
		seeds = []uint32{t.definition.GetSeed()}
	}
	for i, scenario := range t.scenarios {
		for _, seed := range seeds {
			series := game.Series{Kind: t.kind, Scenario: scenario, Seed: seed, Secret: t.secret}
			if err := plans.check(i, series.SetUp(0)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p part) readTeamFormat(keys tournamentKeys, scenarios scenarioPlans) (err error) {
	if err := p.refuse(tournamentPrefix, "format", "games", "rounds"); err != nil {
		return err
	}
	d := p.Tournament.definition
	d.Format = tournament.Maps
	d.Seeds, err = p.readSeeds(tournamentPrefix, keys.Scenarios.Seeds, scenarios)
	return err
}

func (p part) readRivalFormat(keys tournamentKeys) error {
	d := p.Tournament.definition
	d.Format = cmp.Or(strings.ToLower(keys.Format), tournament.Swiss)
	d.Games = cmp.Or(keys.Games, uint32(p.info.Seats))
	switch {
	case d.GetGames() > maxTableGames:
		return p.Errorf(tournamentPrefix+"games", "the students at one table may play up to %d games", maxTableGames)
	case d.GetFormat() == tournament.Swiss:
		d.Rounds = cmp.Or(keys.Rounds, defaultRounds)
	case d.GetFormat() != tournament.RoundRobin:
		const format = "the format must be %s or %s, not %.40q"
		return p.Errorf(tournamentPrefix+"format", format, tournament.Swiss, tournament.RoundRobin, keys.Format)
	case p.Has(tournamentPrefix + "rounds"):
		return p.Errorf(tournamentPrefix+"rounds", "only the %s format has rounds", tournament.Swiss)
	}
	return p.refuse(tournamentPrefix, "seeds")
}

func (p part) checkRanks(keys tournamentKeys) error {
	most := keys.Points
	for _, rank := range slices.Sorted(maps.Keys(keys.Ranks)) {
		points := keys.Ranks[rank]
		if rank < 1 || points < 0 || points > most {
			const format = "rank %d earns %g points, and ranks go from 1, with points that fall from at most %g"
			return p.Errorf(tournamentPrefix+"ranks", format, rank, points, keys.Points)
		}
		most = points
	}
	return nil
}

// addWarmUp adds a case worth nothing to an assignment that has only a tournament. It
// finds out whether a submission builds, and gives its author some feedback.
func (p part) addWarmUp() error {
	const prefix = "tournament.warm_up." // the file has no such key
	var keys caseKeys
	if p.info.Mode == game.Versus {
		if len(p.info.SampleAgents) == 0 {
			const format = "%s has no built-in opponent to try submissions on: add a case with one of your own"
			return p.Errorf("cases", format, p.Game)
		}
		keys.Opponents = p.info.SampleAgents[:1]
	}
	scenarios, err := p.planScenarios(false, prefix)
	if err != nil {
		return err
	}
	usual := measuresOf(p.info)[0]
	warmUp := Case{
		Name: "Warm-up", Metric: usual.name, Scale: Scale{Full: 100}, OnTimeout: Partial, OnCrash: Partial,
		measure: usual,
	}
	return p.addCase(prefix, keys, warmUp, group{prefix: prefix, scenarios: scenarios})
}
