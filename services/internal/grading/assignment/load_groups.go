package assignment

import (
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// group is the matches of a case that have the same settings and target. A case has one
// for each line of its matches, or else only one.
type group struct {
	prefix    string // of its keys
	label     string // tells it from the case's other groups, if there are any
	scenarios scenarioPlans
	seeds     []uint32
	target    target

	position    *game.Position // or nil, for the start
	positionKey string
	seat        int // the submission's in that position, from 1
}

// readGroups returns the groups of the case whose keys all begin with prefix.
func (p part) readGroups(prefix string, keys caseKeys, c Case) (groups []group, err error) {
	shared := group{prefix: prefix, seeds: keys.Scenarios.Seeds}
	shared.target, err = p.readTarget(prefix+"target", keys.Target, nil)
	if err != nil {
		return nil, err
	}
	if err := p.readPosition(prefix+"position", keys.Position, &shared); err != nil {
		return nil, err
	}
	if len(keys.Matches) == 0 {
		shared.scenarios, err = p.planCaseScenarios(c, shared, prefix)
		return []group{shared}, err
	}
	for i, line := range keys.Matches {
		g := shared
		g.label = fmt.Sprintf("%d. ", i+1)
		linePrefix := item(prefix+"matches", i) + "."
		if len(line.Seeds) > 0 {
			g.prefix, g.seeds = linePrefix, line.Seeds
		}
		g.target, err = p.readTarget(linePrefix+"target", line.Target, shared.target)
		if err != nil {
			return nil, err
		}
		if err := p.readPosition(linePrefix+"position", line.Position, &g); err != nil {
			return nil, err
		}
		g.scenarios, err = p.planCaseScenarios(c, g, prefix, linePrefix)
		if err != nil {
			return nil, err
		}
		groups = append(groups, g)
	}
	return groups, nil
}

// planCaseScenarios is planScenarios for a group of a case, whose metric the scenarios must have.
func (p part) planCaseScenarios(c Case, g group, prefixes ...string) (scenarios scenarioPlans, err error) {
	if g.position != nil && g.position.SetUp != nil {
		scenarios, err = p.recordedScenario(g, prefixes)
	} else {
		scenarios, err = p.planScenarios(true, prefixes...)
	}
	for _, plan := range scenarios.plans {
		if slices.Contains(plan.Facts.Unused, string(c.Metric)) {
			const format = "there are no %s under the %s rules"
			return scenarios, p.Errorf(prefixes[0]+"metric", format, c.Metric, plan.Facts.Rules)
		}
	}
	return scenarios, err
}
