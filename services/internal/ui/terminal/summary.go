package terminal

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Summary adds up the matches of a game.Series. The zero value is ready.
type Summary struct {
	game     game.Info
	matches  int
	entrants []entrantTotals
	pairs    Pairs
}

// entrantTotals are one entrant's sums over a series.
type entrantTotals struct {
	name         string
	outcomes     map[string]int
	points       float64
	metrics      map[string]float64
	deaths       map[string]uint32
	thinkSeconds float64
	failures     map[string]int
	firstFailure string
}

// Add counts match n, from 0, of the series.
func (s *Summary) Add(n int, line Line) {
	s.pairs.Add(n, line)
	s.addTotals(n, line)
}

func (s *Summary) addTotals(n int, line Line) {
	for len(s.entrants) < len(line.entrants) {
		s.entrants = append(s.entrants, entrantTotals{
			outcomes: map[string]int{},
			metrics:  map[string]float64{},
			deaths:   map[string]uint32{},
			failures: map[string]int{},
		})
	}
	s.game = line.info
	s.matches++
	for i, seat := range line.entrants {
		totals := &s.entrants[game.EntrantAt(i, n, len(s.entrants))]
		totals.name = seat.Agent
		totals.outcomes[seat.Outcome]++
		totals.points += seat.share
		totals.thinkSeconds += seat.ThinkSeconds
		for name, value := range seat.Metrics {
			totals.metrics[name] += value
		}
		for cause, count := range seat.Deaths {
			totals.deaths[cause] += count
		}
		if !seat.Failed() {
			continue
		}
		if len(totals.failures) == 0 {
			totals.firstFailure = fmt.Sprintf("With seed %d, %s", line.Seed, seat.failure())
		}
		totals.failures[seat.Status]++
	}
}

// String returns a table with a row for each entrant, the Elo difference between two
// rivals, and each entrant's deaths and first failure.
func (s *Summary) String() string {
	if s.matches == 0 {
		return ""
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, totals := range s.entrants {
		headings, cells := s.columns(totals)
		if i == 0 {
			fmt.Fprintf(table, "agent\t%s\tmean thinking\tfailures\n", strings.Join(headings, "\t"))
		}
		thinking := s.mean(totals.thinkSeconds)
		failures := game.FailureCounts(totals.failures)
		fmt.Fprintf(table, "%s\t%s\t%.2f s\t%s\n", totals.name, strings.Join(cells, "\t"), thinking, failures)
	}
	table.Flush()
	text.WriteString(s.pairs.Elo())
	for _, totals := range s.entrants {
		if tally := s.game.DeathTally(totals.deaths); tally != "" {
			fmt.Fprintf(&text, "Deaths of %s in all: %s.\n", totals.name, tally)
		}
		text.WriteString(totals.firstFailure)
	}
	return text.String()
}

func (s *Summary) mean(sum float64) float64 { return sum / float64(s.matches) }

// columns returns the part of an entrant's row that depends on the game's mode.
func (s *Summary) columns(totals entrantTotals) (headings, cells []string) {
	if s.game.Mode == game.Versus {
		return []string{"games", "wins", "draws", "losses", "points", "score"}, []string{
			fmt.Sprint(s.matches),
			fmt.Sprint(totals.outcomes[referee.OutcomeWin]),
			fmt.Sprint(totals.outcomes[referee.OutcomeDraw]),
			fmt.Sprint(totals.outcomes[referee.OutcomeLoss]),
			fmt.Sprintf("%.1f", totals.points),
			fmt.Sprintf("%.1f%%", 100*s.mean(totals.points)),
		}
	}
	headings = []string{"matches"}
	cells = []string{fmt.Sprint(s.matches)}
	for _, metric := range s.game.Metrics {
		heading, cell := metric.Mean(s.mean(totals.metrics[metric.Name]))
		headings = append(headings, heading)
		cells = append(cells, cell)
	}
	return headings, cells
}
