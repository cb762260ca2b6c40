package assignment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/games"
)

func (p part) readMarks(marks markKeys) error {
	for i, keys := range marks.Cases {
		if len(p.Cases) == MaxCases {
			return p.Errorf(item("cases", i), "an assignment may have %d cases", MaxCases)
		}
		c, err := p.readCase(item("cases", i)+".", keys)
		if err != nil {
			return err
		}
		p.Cases = append(p.Cases, c)
	}
	if marks.Tournament == nil {
		return nil
	}
	return p.readTournament(*marks.Tournament)
}

// readCase reads the case whose keys all begin with under.
func (p part) readCase(under string, keys caseKeys) (c Case, err error) {
	c = Case{
		Name:   cmp.Or(strings.TrimSpace(plain.Line(keys.Name, maxNameBytes)), fmt.Sprint("Case ", len(p.Cases)+1)),
		Hidden: p.secret != nil, Points: keys.Points, Metric: cmp.Or(keys.Metric, metricsOf(p.Game)[0]),
		OnTimeout: cmp.Or(keys.Failures.OnTimeout, p.keys.Failures.OnTimeout, Partial),
		OnCrash:   cmp.Or(keys.Failures.OnCrash, p.keys.Failures.OnCrash, Partial),
	}
	switch {
	case c.Name == TournamentName || slices.ContainsFunc(p.Cases, func(other Case) bool { return other.Name == c.Name }):
		return c, p.Errorf(under+"name", "the name %q is taken: give the case another", c.Name)
	case !slices.Contains(metricsOf(p.Game), c.Metric):
		return c, p.Errorf(under+"metric", "%s has no metric called %.40q: use one of %v", p.Game, c.Metric, metricsOf(p.Game))
	case c.Metric == Missions && p.keys.Rules == string(belkan.Mapping):
		return c, p.Errorf(under+"metric", "there are no missions under the %s rules", belkan.Mapping)
	}
	if err := cmp.Or(p.checkPoints(under, keys.Points), p.checkFailures(under, keys.Failures)); err != nil {
		return c, err
	}
	if keys.Reference != "" {
		if c.Reference, err = p.agent(under+"reference", keys.Reference); err != nil {
			return c, err
		}
		if c.Reference != keys.Reference && !c.Hidden { // it is files, and not built in
			p.warn(under+"reference", "students get %s with the visible part: if it is your solution, move the case to %s", keys.Reference, HiddenFile)
		}
	}
	if c.Scale, err = p.readScale(under, keys, c); err != nil {
		return c, err
	}
	if p.Game == games.Knights {
		c.Matches, err = p.knightGames(under, keys)
	} else if err = p.refuse(under, "opponents", "games", "seed"); err == nil {
		c.Matches, err = p.belkanMatches(under, keys.Worlds)
	}
	return c, err
}

func (p part) checkPoints(under string, points float64) error {
	if !p.Has(under+"points") || points < 0 || points > maxPoints || points != Round(points) {
		return p.Errorf(under+"points", "say what this is worth, as in `points: 10`: from 0 to %d, with at most two decimals", maxPoints)
	}
	return nil
}

func (p part) readScale(under string, keys caseKeys, c Case) (Scale, error) {
	percentage := c.Metric.isPercentage() && c.Reference == ""
	switch {
	case keys.Linear != nil && len(keys.Thresholds) > 0:
		return Scale{}, p.Errorf(under+"linear", "a case has linear or thresholds, not both")
	case len(keys.Thresholds) > 0:
		return Scale{Thresholds: keys.Thresholds}, p.checkThresholds(under+"thresholds", keys.Thresholds, c.Points, percentage)
	case keys.Linear == nil && (percentage || c.Reference != ""):
		return Scale{Full: 100}, nil
	case keys.Linear == nil:
		return Scale{}, p.Errorf(under+"metric", "say how many %s earn the points: add `linear: {full: 20}`, thresholds or a reference", c.Metric)
	case keys.Linear.Zero < 0 || keys.Linear.Full <= keys.Linear.Zero:
		return Scale{}, p.Errorf(under+"linear", "full must be above zero, which must be 0 or more, as in `linear: {zero: 20, full: 90}`")
	case percentage && keys.Linear.Full > 100:
		p.warn(under+"linear", "nobody can earn all the points: %s goes up to 100", c.Metric)
	case (percentage || c.Reference != "") && keys.Linear.Full <= 1:
		p.warn(under+"linear", "this scale is in percent, so %g%% earns all the points", keys.Linear.Full)
	}
	return Scale{Zero: keys.Linear.Zero, Full: keys.Linear.Full}, nil
}

func (p part) checkThresholds(key string, thresholds map[float64]float64, most float64, percentage bool) error {
	var best float64
	for _, value := range slices.Sorted(maps.Keys(thresholds)) {
		if points := thresholds[value]; value <= 0 || points < best || points > most {
			return p.Errorf(key, "%g earns %g points, and thresholds must be above 0, with points that rise to at most the case's %g", value, points, most)
		}
		if !percentage || value <= 100 {
			best = thresholds[value]
		}
	}
	if best < most {
		p.warn(key, "nobody can earn more than %g of the case's %g points", best, most)
	}
	return nil
}
