package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Verdict says how a match ended, as in "ana (player 2) wins on captures". For a team it
// lists the metrics that the set-up uses.
func (i Info) Verdict(facts Facts, result *matchv1.Result) string {
	seats := i.EntrantResults(result)
	if i.Mode == Team {
		return strings.Join(Phrases(i.UsedMetrics(facts), seats[0].GetMetrics()), ", ")
	}
	allFailed := !slices.ContainsFunc(seats, func(seat *matchv1.SeatResult) bool { return !Failed(seat) })
	outcome := "A draw"
	switch winner := result.GetWinner(); {
	case winner != 0:
		outcome = fmt.Sprintf("%s (player %d) wins", seats[winner-1].GetAgent(), winner)
	case allFailed && len(seats) == 2:
		outcome = "Both lose"
	case allFailed:
		outcome = "All lose"
	}
	return outcome + " " + i.EndingPhrase(result.GetEnding())
}

// UsedMetrics returns the game's metrics, without those that are always 0 in a set-up.
func (i Info) UsedMetrics(facts Facts) []Metric {
	unused := func(metric Metric) bool { return slices.Contains(facts.Unused, metric.Name) }
	return slices.DeleteFunc(slices.Clone(i.Metrics), unused)
}

// DeathTally lists deaths by cause, the commonest first, as in "3 × life ran out, 1 × bitten
// by a wolf". It returns "" if there were none.
func (i Info) DeathTally(deaths map[string]uint32) string {
	commonestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(deaths[b], deaths[a]), cmp.Compare(a, b)) }
	var parts []string
	for _, cause := range slices.SortedFunc(maps.Keys(deaths), commonestFirst) {
		parts = append(parts, fmt.Sprintf("%d × %s", deaths[cause], cmp.Or(i.Deaths[cause], cause)))
	}
	return strings.Join(parts, ", ")
}

// FailureCounts lists counts of failures by status, as in "1 crashed, 2 timeout".
func FailureCounts[N int | uint32](counts map[string]N) string {
	if len(counts) == 0 {
		return "none"
	}
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
	}
	return strings.Join(parts, ", ")
}
