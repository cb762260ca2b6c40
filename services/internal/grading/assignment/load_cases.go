package assignment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
)

func (p part) readMarks(marks markKeys) error {
	for i, keys := range marks.Cases {
		if len(p.Cases) == MaxCases {
			return p.Errorf(item("cases", i), "an assignment may have %d cases", MaxCases)
		}
		if err := p.readCase(item("cases", i)+".", keys); err != nil {
			return err
		}
	}
	if marks.Tournament == nil {
		return nil
	}
	return p.readTournament(*marks.Tournament)
}

// readCase reads and adds the case whose keys all begin with prefix.
func (p part) readCase(prefix string, keys caseKeys) (err error) {
	c := Case{
		Name:      cmp.Or(strings.TrimSpace(plain.Line(keys.Name, maxNameBytes)), fmt.Sprint("Case ", len(p.Cases)+1)),
		Hidden:    p.secret != nil,
		Points:    keys.Points,
		Metric:    cmp.Or(keys.Metric, metricsOf(p.info)[0]),
		OnTimeout: cmp.Or(keys.Failures.OnTimeout, p.keys.Failures.OnTimeout, Partial),
		OnCrash:   cmp.Or(keys.Failures.OnCrash, p.keys.Failures.OnCrash, Partial),
	}
	nameIsTaken := slices.ContainsFunc(p.Cases, func(other Case) bool { return other.Name == c.Name })
	switch {
	case nameIsTaken || c.Name == TournamentName:
		return p.Errorf(prefix+"name", "the name %q is taken: give the case another", c.Name)
	case !slices.Contains(metricsOf(p.info), c.Metric):
		const format = "%s has no metric called %.40q: use one of %v"
		return p.Errorf(prefix+"metric", format, p.Game, c.Metric, metricsOf(p.info))
	}
	if err := cmp.Or(p.checkPoints(prefix, keys.Points), p.checkFailures(prefix, keys.Failures)); err != nil {
		return err
	}
	c.Reference, err = p.readReference(prefix+"reference", keys.Reference)
	if err != nil {
		return err
	}

	scenarios, err := p.planScenarios(prefix, true)
	if err != nil {
		return err
	}
	for _, plan := range scenarios.plans {
		if slices.Contains(plan.Facts.Unused, string(c.Metric)) {
			return p.Errorf(prefix+"metric", "there are no %s under the %s rules", c.Metric, plan.Facts.Rules)
		}
	}
	c.Scale, err = p.readScale(prefix, keys, c)
	if err != nil {
		return err
	}
	build, err := p.planMatches(prefix, keys, scenarios)
	if err != nil {
		return err
	}
	p.addCase(c, build)
	return nil
}

// addCase adds a case, which gets its matches when the slow steps run.
func (l *loader) addCase(c Case, build buildMatches) {
	c.byOutcome = c.Metric.isOutcome(l.info)
	index := len(l.Cases)
	l.Cases = append(l.Cases, c)
	l.slowSteps = append(l.slowSteps, func() (err error) {
		l.Cases[index].Matches, err = build()
		return err
	})
}

// readReference returns the seat spec of a case's reference agent, or "" if it has none.
func (p part) readReference(key, written string) (string, error) {
	if written == "" {
		return "", nil
	}
	agent, err := p.agent(key, written)
	if err != nil {
		return "", err
	}
	isBuiltIn := agent == written
	if !isBuiltIn && p.secret == nil {
		const format = "students get %s with the visible part: if it is your solution, move the case to %s"
		p.warn(key, format, written, HiddenFile)
	}
	return agent, nil
}

func (p part) checkPoints(prefix string, points float64) error {
	if !p.Has(prefix+"points") || points < 0 || points > maxPoints || points != Round(points) {
		const format = "say what this is worth, as in `points: 10`: from 0 to %d, with at most two decimals"
		return p.Errorf(prefix+"points", format, maxPoints)
	}
	return nil
}

func (p part) readScale(prefix string, keys caseKeys, c Case) (Scale, error) {
	percentage := c.Metric.isPercentage(p.info) && c.Reference == ""
	switch {
	case keys.Linear != nil && len(keys.Thresholds) > 0:
		return Scale{}, p.Errorf(prefix+"linear", "a case has linear or thresholds, not both")
	case len(keys.Thresholds) > 0:
		err := p.checkThresholds(prefix+"thresholds", keys.Thresholds, c.Points, percentage)
		return Scale{Thresholds: keys.Thresholds}, err
	case keys.Linear == nil && (percentage || c.Reference != ""):
		return Scale{Full: 100}, nil
	case keys.Linear == nil:
		const format = "say how many %s earn the points: add `linear: {full: 20}`, thresholds or a reference"
		return Scale{}, p.Errorf(prefix+"metric", format, c.Metric)
	case keys.Linear.Zero < 0 || keys.Linear.Full <= keys.Linear.Zero:
		return Scale{}, p.Errorf(prefix+"linear",
			"full must be above zero, which must be 0 or more, as in `linear: {zero: 20, full: 90}`")
	case percentage && keys.Linear.Full > 100:
		p.warn(prefix+"linear", "nobody can earn all the points: %s goes up to 100", c.Metric)
	case (percentage || c.Reference != "") && keys.Linear.Full <= 1:
		p.warn(prefix+"linear", "this scale is in percent, so %g%% earns all the points", keys.Linear.Full)
	}
	return Scale{Zero: keys.Linear.Zero, Full: keys.Linear.Full}, nil
}

func (p part) checkThresholds(key string, thresholds map[float64]float64, most float64, percentage bool) error {
	var best float64
	for _, value := range slices.Sorted(maps.Keys(thresholds)) {
		points := thresholds[value]
		if value <= 0 || points < best || points > most {
			const format = "%g earns %g points, and thresholds must be above 0, " +
				"with points that rise to at most the case's %g"
			return p.Errorf(key, format, value, points, most)
		}
		if !percentage || value <= 100 {
			best = points
		}
	}
	if best < most {
		p.warn(key, "nobody can earn more than %g of the case's %g points", best, most)
	}
	return nil
}
