package grading

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// maxLogs is how many failed matches of a case keep their logs in the report.
const maxLogs = 5

// score returns how a case went, given its reference's mean if it has one.
func score(a *assignment.Assignment, c assignment.Case, plays []*play, reference float64) Case {
	scored := Case{Name: c.Name, Hidden: c.Hidden, MaxScore: c.Points, Metric: string(c.Metric), Mean: mean(c, plays)}
	value := scored.Mean
	count := english.Plural(len(plays), "match", "matches")
	scored.Explanation = fmt.Sprintf("The mean %s of %s is %g", c.Metric, count, value)
	if c.Reference != "" {
		scored.Reference = &reference
		value = 100 // anything equals a reference that achieves nothing
		if reference > 0 {
			value = assignment.Round(100 * scored.Mean / reference)
		}
		scored.Explanation += fmt.Sprintf(", which is %g%% of the reference agent's %g", value, reference)
	}
	scored.Explanation += fmt.Sprintf(". The scale: %s.", c.Scale)
	scored.Score = c.Scale.Points(value, c.Points)

	logs := 0
	for _, p := range plays {
		match := reportMatch(a, c, p)
		if match.Status != referee.StatusOK && logs < maxLogs {
			match.Log = strings.TrimSpace(p.own.GetLog())
			logs++
		}
		scored.Matches = append(scored.Matches, match)
	}
	if !c.Hidden {
		chooseReplays(scored.Matches, a.Replays)
	}
	return scored
}

// mean returns the mean of a case's metric. A match that does not count adds 0.
func mean(c assignment.Case, plays []*play) float64 {
	var sum float64
	for _, p := range plays {
		if p.result != nil {
			sum += c.Value(p.own)
		}
	}
	return assignment.Round(sum / float64(len(plays)))
}

// reportMatch returns a match's line in the report, without its log.
func reportMatch(a *assignment.Assignment, c assignment.Case, p *play) Match {
	if p.result == nil {
		cause := fmt.Sprintf("the earlier matches used up the submission's %v", a.Budget)
		return Match{Title: p.Title, Status: StatusOverBudget, Cause: cause}
	}
	match := Match{
		Title:      p.Title,
		Status:     p.own.GetStatus(),
		Cause:      p.own.GetCause(),
		Value:      assignment.Round(c.Value(p.own)),
		Steps:      p.result.GetSteps(),
		Seconds:    p.own.GetThinkSeconds(),
		Key:        p.key,
		NeverMoved: p.neverMoved(p.result),
	}
	if outcome := p.own.GetOutcome(); outcome != referee.OutcomeNone {
		match.Outcome = outcome
	}
	return match
}

// chooseReplays marks the matches that there is most to learn from: failures, and
// then the worst.
func chooseReplays(matches []Match, most int) {
	var played []*Match
	for i := range matches {
		if matches[i].Steps > 0 {
			played = append(played, &matches[i])
		}
	}
	merit := func(m *Match) float64 {
		if m.Status != referee.StatusOK {
			return -1
		}
		return m.Value
	}
	slices.SortStableFunc(played, func(a, b *Match) int { return cmp.Compare(merit(a), merit(b)) })
	for _, match := range played[:min(most, len(played))] {
		match.Replay = true
	}
}
