package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/games"
)

// Summary adds up a series of matches between the same agents. In knights they swap
// sides from each game to the next. The zero value is ready.
type Summary struct {
	game    string
	matches int
	agents  []tally
	pairs   Pairs
}

type tally struct {
	name         string
	outcomes     map[string]int
	metrics      map[string]float64
	thinkSeconds float64
	failures     map[string]int
	firstFailure string
}

// Add counts match n, from 0, of the series.
func (s *Summary) Add(n int, line Line) {
	for len(s.agents) < len(line.Seats) {
		s.agents = append(s.agents, tally{outcomes: map[string]int{}, metrics: map[string]float64{}, failures: map[string]int{}})
	}
	s.game = line.Game
	s.matches++
	s.pairs.Add(n, line)
	for i, seat := range line.Seats {
		t := &s.agents[(i+n)%len(s.agents)]
		t.name = seat.Agent
		t.outcomes[seat.Outcome]++
		t.thinkSeconds += seat.ThinkSeconds
		for name, value := range seat.Metrics {
			t.metrics[name] += value
		}
		if !seat.Failed() {
			continue
		}
		if len(t.failures) == 0 {
			t.firstFailure = fmt.Sprintf("With seed %d, %s", line.Seed, seat.failure())
		}
		t.failures[seat.Status]++
	}
}

// String returns a table with a row for each agent, the Elo difference in knights,
// and each agent's first failure.
func (s *Summary) String() string {
	if s.matches == 0 {
		return ""
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	heading, row := "matches\tmean map\tmean missions\tmean deaths", s.belkanRow
	if s.game == games.Knights {
		heading, row = "games\twins\tdraws\tlosses\tpoints\tscore", s.knightsRow
	}
	fmt.Fprintf(table, "agent\t%s\tmean thinking\tfailures\n", heading)
	for _, t := range s.agents {
		fmt.Fprintf(table, "%s\t%d\t%s\t%.2f s\t%s\n", t.name, s.matches, row(t), s.mean(t.thinkSeconds), Failures(t.failures))
	}
	table.Flush()
	text.WriteString(s.pairs.Elo())
	for _, t := range s.agents {
		text.WriteString(t.firstFailure)
	}
	return text.String()
}

func (s *Summary) mean(sum float64) float64 { return sum / float64(s.matches) }

func (s *Summary) knightsRow(t tally) string {
	wins, draws := t.outcomes[referee.OutcomeWin], t.outcomes[referee.OutcomeDraw]
	points := float64(wins) + float64(draws)/2
	return fmt.Sprintf("%d\t%d\t%d\t%.1f\t%.1f%%", wins, draws, t.outcomes[referee.OutcomeLoss], points, 100*s.mean(points))
}

func (s *Summary) belkanRow(t tally) string {
	return fmt.Sprintf("%.2f%%\t%.1f\t%.1f", s.mean(t.metrics["map_percent"]), s.mean(t.metrics["missions"]), s.mean(t.metrics["deaths"]))
}

// Failures lists counts of failures by status, as in "1 crashed, 2 timeout".
func Failures[N int | uint32](counts map[string]N) string {
	if len(counts) == 0 {
		return "none"
	}
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
	}
	return strings.Join(parts, ", ")
}
