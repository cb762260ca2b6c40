package assignment

import (
	"cmp"
	"fmt"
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
		Metric:    cmp.Or(keys.Metric, p.defaultMetric(keys)),
		Needs:     keys.Needs,
		OnTimeout: cmp.Or(keys.Failures.OnTimeout, p.keys.Failures.OnTimeout, Partial),
		OnCrash:   cmp.Or(keys.Failures.OnCrash, p.keys.Failures.OnCrash, Partial),
	}
	if p.hasCase(c.Name) || c.Name == TournamentName {
		return p.Errorf(prefix+"name", "the name %q is taken: give the case another", c.Name)
	}
	c.measure, err = p.findMeasure(prefix+"metric", c.Metric)
	if err != nil {
		return err
	}
	err = cmp.Or(p.checkPoints(prefix, keys.Points), p.checkFailures(prefix, keys.Failures), p.checkNeeds(prefix, c))
	if err != nil {
		return err
	}
	c.Reference, err = p.readReference(prefix+"reference", keys.Reference)
	if err != nil {
		return err
	}

	groups, err := p.readGroups(prefix, keys, c)
	if err != nil {
		return err
	}
	c.Scale, err = p.readScale(prefix, keys, c)
	if err != nil {
		return err
	}
	return p.addCase(prefix, keys, c, groups...)
}

// defaultMetric returns the metric of a case that names none.
func (p part) defaultMetric(keys caseKeys) Metric {
	hasTarget := func(line matchKeys) bool { return len(line.Target) > 0 }
	if len(keys.Target) > 0 || slices.ContainsFunc(keys.Matches, hasTarget) {
		return Passed
	}
	return measuresOf(p.info)[0].name
}

func (l *loader) hasCase(name string) bool {
	return slices.ContainsFunc(l.Cases, func(c Case) bool { return c.Name == name })
}

func (p part) checkNeeds(prefix string, c Case) error {
	for i, name := range c.Needs {
		canEarn := func(other Case) bool { return other.Name == name && other.Points > 0 }
		if !slices.ContainsFunc(p.Cases, canEarn) {
			return p.Errorf(item(prefix+"needs", i), "no case before this one is called %.100q and has points", name)
		}
	}
	return nil
}

// addCase adds a case, which gets the matches of its groups when the slow steps run.
func (p part) addCase(prefix string, keys caseKeys, c Case, groups ...group) error {
	index := len(p.Cases)
	p.Cases = append(p.Cases, c)
	for _, g := range groups {
		build, err := p.planMatches(prefix, keys, g)
		if err != nil {
			return err
		}
		p.slowSteps = append(p.slowSteps, func() error {
			matches, err := build()
			for _, match := range matches {
				match.Title = g.label + match.Title
				match.target = g.target
				p.Cases[index].Matches = append(p.Cases[index].Matches, match)
			}
			return err
		})
	}
	return nil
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
	if p.hasFiles(written) && p.secret == nil {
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
