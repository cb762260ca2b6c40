package grading

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// maxLogs is how many failed matches of a case keep their logs in the report.
const maxLogs = 5

// score returns how a case went, given the plays of its reference agent if it has one. The
// plays are in the order of the case's matches.
func score(a *assignment.Assignment, c assignment.Case, plays, reference []*play) Case {
	scored := Case{Name: c.Name, Hidden: c.Hidden, MaxScore: c.Points, Metric: string(c.Metric), Mean: mean(c, plays)}
	if reference != nil {
		scored.Reference = new(mean(c, reference))
	}
	if c.ByMatch() {
		scored.Score, scored.Explanation = scoreEachMatch(c, plays, reference)
	} else {
		scored.Score, scored.Explanation = scoreMean(c, scored.Mean, scored.Reference)
	}
	scored.Explanation += fmt.Sprintf(". The scale: %s.", c.Scale)

	logs := 0
	for i, p := range plays {
		match := reportMatch(a, c, c.Matches[i], p)
		if match.Status != referee.StatusOK && logs < maxLogs {
			match.Log = strings.TrimSpace(p.own.GetLog())
			logs++
		}
		scored.Matches = append(scored.Matches, match)
	}
	if !c.Hidden {
		chooseReplays(scored.Matches, a.Replays, c.LowerIsBetter())
	}
	return scored
}

func scoreMean(c assignment.Case, value float64, reference *float64) (points float64, explanation string) {
	count := english.Plural(len(c.Matches), "match", "matches")
	explanation = fmt.Sprintf("The mean %s of %s is %g", c.Metric, count, value)
	if reference != nil {
		value = c.Relative(value, *reference)
		explanation += fmt.Sprintf(", which is %g%% of the reference agent's %g", value, *reference)
	}
	return c.Scale.Points(value, c.Points), explanation
}

func scoreEachMatch(c assignment.Case, plays, reference []*play) (points float64, explanation string) {
	var values []float64
	for i, match := range c.Matches {
		if plays[i].result == nil {
			continue
		}
		own := match.Performance(plays[i].result)
		if !own.Passed() {
			continue
		}
		value := c.Value(own)
		if reference != nil {
			value = relativeTo(c, value, match.Performance(reference[i].result))
		}
		values = append(values, value)
	}
	const format = "Each match earns its share of the points by its %s, unless it fails or misses its target. " +
		"Matches that count: %d of %d"
	explanation = fmt.Sprintf(format, c.Metric, len(values), len(plays))
	if reference != nil {
		explanation += ". A match that equals the reference agent's is at 100"
	}
	return c.Earned(values), explanation
}

// relativeTo returns a match's value as a percentage of the reference agent's. If that
// agent missed the target, its value means nothing, so meeting the target is enough.
func relativeTo(c assignment.Case, value float64, reference assignment.Performance) float64 {
	if !reference.Passed() {
		return 100
	}
	return c.Relative(value, c.Value(reference))
}

// after returns the case with no points if one of the earlier cases that it needs has none.
func (c Case) after(earlier []Case, needs []string) Case {
	for _, other := range earlier {
		if other.Score == 0 && slices.Contains(needs, other.Name) {
			c.Score = 0
			c.Explanation += fmt.Sprintf(" It counts only once %s earns points.", other.Name)
		}
	}
	return c
}

// mean returns the mean of a case's metric. A match that does not count adds 0.
func mean(c assignment.Case, plays []*play) float64 {
	var sum float64
	for i, p := range plays {
		if p.result != nil {
			sum += c.Value(c.Matches[i].Performance(p.result))
		}
	}
	return assignment.Round(sum / float64(len(plays)))
}

// reportMatch returns a match's line in the report, without its log. Cases share plays, so
// the title and the target come from the case's own match.
func reportMatch(a *assignment.Assignment, c assignment.Case, planned assignment.Match, p *play) Match {
	if p.result == nil {
		cause := fmt.Sprintf("the earlier matches used up the submission's %v", a.Budget)
		return Match{Title: planned.Title, Status: StatusOverBudget, Cause: cause}
	}
	own := planned.Performance(p.result)
	match := Match{
		Title:      planned.Title,
		Status:     own.GetStatus(),
		Cause:      own.GetCause(),
		Missed:     own.Missed,
		Deaths:     a.Kind.Info().DeathTally(own.GetDeaths()),
		Value:      assignment.Round(c.Value(own)),
		Steps:      p.result.GetSteps(),
		Seconds:    own.GetThinkSeconds(),
		Key:        p.key,
		NeverMoved: p.neverMoved(p.result),
	}
	if outcome := own.GetOutcome(); outcome != referee.OutcomeNone {
		match.Outcome = outcome
	}
	return match
}

// chooseReplays marks the matches that there is most to learn from: failures, then
// those that missed their target, and then the worst.
func chooseReplays(matches []Match, most int, lowerIsBetter bool) {
	var played []*Match
	for i := range matches {
		if matches[i].Steps > 0 {
			played = append(played, &matches[i])
		}
	}
	merit := func(m *Match) float64 {
		switch {
		case m.Status != referee.StatusOK:
			return math.Inf(-1)
		case m.Missed != "":
			return -math.MaxFloat64
		case lowerIsBetter:
			return -m.Value
		}
		return m.Value
	}
	slices.SortStableFunc(played, func(a, b *Match) int { return cmp.Compare(merit(a), merit(b)) })
	for _, match := range played[:min(most, len(played))] {
		match.Replay = true
	}
}
