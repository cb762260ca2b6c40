package assignment

import (
	"cmp"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// opponentMarginSeconds keeps an opponent's slow move from spoiling a match.
const opponentMarginSeconds = 5

// buildMatches makes a case's matches. That can be slow, so it waits until every quick
// check of the assignment has passed.
type buildMatches func() ([]Match, error)

// planMatches checks the keys that say what one group of a case plays. The case's keys all
// begin with prefix.
func (p part) planMatches(prefix string, keys caseKeys, g group) (buildMatches, error) {
	if p.info.Mode == game.Team {
		if err := p.refuse(prefix, "opponents", "games", "seed"); err != nil {
			return nil, err
		}
		return p.planTeamMatches(g)
	}
	return p.planRivalMatches(prefix, keys, g)
}

// planTeamMatches plans a match for each scenario with each seed.
func (p part) planTeamMatches(g group) (buildMatches, error) {
	scenarios := g.scenarios
	seeds, err := p.readSeeds(g.prefix, g.seeds, scenarios)
	if err != nil {
		return nil, err
	}
	everySeat := make([]int, p.info.Seats)
	for i := range everySeat {
		everySeat[i] = i
	}
	return func() (matches []Match, err error) {
		built, err := scenarios.build()
		if err != nil {
			return nil, err
		}
		for i, scenario := range built {
			for _, seed := range seeds {
				series := game.Series{
					Kind:     p.Kind,
					Scenario: scenario,
					Seed:     seed,
					Secret:   p.secret,
					Position: g.position,
				}
				spec := series.Spec(0, p.newSeat(submissionName, ""))
				if err := p.checkMatch(g, i, spec); err != nil {
					return nil, err
				}
				title := fmt.Sprintf("%s, seed %d", cmp.Or(scenarios.plans[i].Facts.Scenario, p.info.Name), seed)
				matches = append(matches, Match{Title: title, kind: p.Kind, spec: spec, openSeats: everySeat})
			}
		}
		return matches, nil
	}, nil
}

// readSeeds returns a team's seeds, and counts its matches against the limit.
func (p part) readSeeds(prefix string, seeds []uint32, scenarios scenarioPlans) ([]uint32, error) {
	if len(seeds) == 0 {
		seeds = []uint32{1}
	}
	if err := p.checkSeeds(prefix, seeds); err != nil {
		return nil, err
	}
	for _, plan := range scenarios.plans {
		if err := p.countMatches(len(seeds)); err != nil {
			return nil, scenarios.settings.Errorf(plan.Key, "%w", err)
		}
	}
	return seeds, nil
}

func (p part) checkSeeds(prefix string, seeds []uint32) error {
	distinct := slices.Compact(slices.Sorted(slices.Values(seeds)))
	if len(distinct) < len(seeds) || slices.Min(seeds) < 1 || slices.Max(seeds) > game.MaxSeed {
		return p.Errorf(prefix+"seeds", "the seeds must all differ, and be from 1 to %d", game.MaxSeed)
	}
	return nil
}

// planRivalMatches plans a series against each opponent, in each scenario and from each seed.
// With three or more seats, copies of that opponent take all the others.
func (p part) planRivalMatches(prefix string, keys caseKeys, g group) (buildMatches, error) {
	games := keys.Games
	switch {
	case p.Has(prefix + "games"):
	case g.position != nil:
		games = 1
	default:
		games = p.info.Seats
	}
	firstSeeds := []uint32{cmp.Or(keys.Seed, 1)}
	if len(g.seeds) > 0 {
		firstSeeds = g.seeds
	}
	switch {
	case len(g.seeds) > 0 && p.Has(prefix+"seed"):
		return nil, p.Errorf(prefix+"seed", "give either seed or seeds")
	case len(keys.Opponents) == 0:
		const format = "name the case's opponents, as in `opponents: [%s]`"
		return nil, p.Errorf(prefix+"opponents", format, p.exampleOpponent())
	case games < 1 || games > MaxMatches:
		return nil, p.Errorf(prefix+"games", "the number of games must be from 1 to %d", MaxMatches)
	case slices.Max(firstSeeds) > game.MaxSeed-MaxMatches:
		return nil, p.Errorf(prefix+"seed", "the seed may be at most %d", game.MaxSeed-MaxMatches)
	}
	if warning := p.info.RotationWarning(games); warning != "" && g.position == nil {
		p.warn(prefix+"games", "%s", warning)
	}
	if err := p.checkSeeds(g.prefix, firstSeeds); err != nil {
		return nil, err
	}
	if err := p.countMatches(games * len(firstSeeds) * len(keys.Opponents) * len(g.scenarios.plans)); err != nil {
		return nil, p.Errorf(prefix+"games", "%w", err)
	}
	opponents, err := p.readOpponents(prefix+"opponents", keys.Opponents)
	if err != nil {
		return nil, err
	}

	return func() ([]Match, error) { return p.buildRivalMatches(g, firstSeeds, games, opponents) }, nil
}

// buildRivalMatches builds the matches that planRivalMatches has planned.
func (p part) buildRivalMatches(
	g group, firstSeeds []uint32, games int, opponents []*matchv1.Seat,
) (matches []Match, err error) {
	built, err := g.scenarios.build()
	if err != nil {
		return nil, err
	}
	for i, scenario := range built {
		for _, seed := range firstSeeds {
			series := game.Series{
				Kind: p.Kind, Scenario: scenario, Seed: seed, Secret: p.secret, Label: fmt.Sprint(seed),
				Position: g.position,
			}
			for _, match := range p.rivalMatches(g, series, games, opponents) {
				if err := p.checkMatch(g, i, match.spec); err != nil {
					return nil, err
				}
				if len(built) > 1 {
					match.Title += ", on " + g.scenarios.plans[i].Facts.Scenario
				}
				if len(firstSeeds) > 1 {
					match.Title += fmt.Sprint(", seed ", seed)
				}
				matches = append(matches, match)
			}
		}
	}
	return matches, nil
}

// rivalMatches returns the first games of a series against each opponent. The submission
// changes seats after each game, unless the group has a position.
func (p part) rivalMatches(g group, series game.Series, games int, opponents []*matchv1.Seat) (matches []Match) {
	for _, opponent := range opponents {
		for n := range games {
			openSeat := game.SeatOf(0, n, p.info.Seats)
			if g.position != nil {
				openSeat = g.seat - 1
			}
			matches = append(matches, p.rivalMatch(series, n, openSeat, opponent))
		}
	}
	return matches
}

// rivalMatch returns match n, from 0, of a series between an opponent and the submission, which
// has a seat that also counts from 0.
func (p part) rivalMatch(series game.Series, n, openSeat int, opponent *matchv1.Seat) Match {
	entrants := slices.Repeat([]*matchv1.Seat{opponent}, p.info.Seats)
	entrants[game.EntrantAt(openSeat, n, len(entrants))] = p.newSeat(submissionName, "")
	return Match{
		Title:     fmt.Sprintf("Game %d against %s, as player %d", n+1, opponent.GetName(), openSeat+1),
		kind:      p.Kind,
		spec:      series.Spec(n, entrants...),
		openSeats: []int{openSeat},
	}
}

func (p part) readOpponents(key string, written []string) (opponents []*matchv1.Seat, err error) {
	for i, text := range written {
		name, address := seat.SplitName(text)
		agent, err := p.agent(item(key, i), address)
		if err != nil {
			return nil, err
		}
		opponent := p.newSeat(name, agent)
		opponent.Clock.MarginSeconds = max(opponent.GetClock().GetMarginSeconds(), opponentMarginSeconds)
		opponents = append(opponents, opponent)
	}
	return opponents, nil
}

// exampleOpponent returns an agent for an example in a message.
func (p part) exampleOpponent() string {
	if len(p.info.SampleAgents) == 0 {
		return "./opponent"
	}
	return p.info.SampleAgents[0]
}

func (p part) newSeat(name, agent string) *matchv1.Seat {
	return &matchv1.Seat{Name: name, Agent: agent, Clock: proto.CloneOf(p.clock), Limits: p.limits}
}

// countMatches counts some matches against the limit, before they are made.
func (l *loader) countMatches(matches int) error {
	l.matches += matches
	if l.matches > MaxMatches {
		return fmt.Errorf("a submission would play more than the limit of %d matches", MaxMatches)
	}
	return nil
}
