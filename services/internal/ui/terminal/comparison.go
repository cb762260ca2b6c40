package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
)

// pointsMeasure is the name of a weighted sum of metrics, in a game that has one.
const pointsMeasure = "points"

// minPairs is the fewest pairs that get a conclusion. Of two equal agents, one is ahead in all of
// five pairs more than 5% of the time, and equal leads have an interval of no width.
const minPairs = 6

// Comparison adds up a series in which two agents, A and B, each play the same set-ups of a game
// without rivals. What a set-up gives or denies to both cancels out in the difference of a pair.
type Comparison struct {
	// Metric is what the verdict goes by. If it is empty, that is the points of a tournament.
	Metric string

	summary  Summary
	pending  Line // A's match of the pair that is being played
	measures []comparedMeasure
}

// comparedMeasure is a metric or the points, with A's value minus B's in each pair.
type comparedMeasure struct {
	game.Metric
	differences rating.Sample
	// leads are the differences with their signs such that more is better for A.
	leads rating.Sample
}

// Add counts match n, from 0. Matches must come in order, with A's before B's in each pair.
func (c *Comparison) Add(n int, line Line) {
	if n%2 == 0 {
		c.pending = line
		return
	}
	if c.measures == nil {
		c.chooseMeasures(line)
	}
	for i := range c.measures {
		m := &c.measures[i]
		difference := c.pending.valueOf(m.Name) - line.valueOf(m.Name)
		m.differences.Add(difference)
		if m.LowerIsBetter {
			difference = -difference
		}
		m.leads.Add(difference)
	}
	line.entrants = slices.Concat(c.pending.entrants, line.entrants)
	c.summary.addTotals(0, line)
}

// chooseMeasures lists the points, if there are any, and the metrics that the rules use.
func (c *Comparison) chooseMeasures(line Line) {
	if len(line.facts.Weights) > 0 {
		points := game.Metric{Name: pointsMeasure, Noun: game.Noun{Many: pointsMeasure}}
		c.measures = append(c.measures, comparedMeasure{Metric: points})
	}
	for _, metric := range line.info.Metrics {
		if !slices.Contains(line.facts.Unused, metric.Name) || metric.Name == c.Metric {
			c.measures = append(c.measures, comparedMeasure{Metric: metric})
		}
	}
}

// valueOf returns a team's value of a measure.
func (l Line) valueOf(measure string) float64 {
	metrics := l.entrants[0].Metrics
	if measure == pointsMeasure && len(l.facts.Weights) > 0 {
		return l.info.TeamPoints(l.facts, metrics)
	}
	return metrics[measure]
}

// deciding returns the measure that the verdict goes by.
func (c *Comparison) deciding() *comparedMeasure {
	i := slices.IndexFunc(c.measures, func(m comparedMeasure) bool { return m.Name == c.Metric })
	return &c.measures[max(0, i)]
}

// Difference is the mean of A's value minus B's. Scripts rely on its fields.
type Difference struct {
	Mean float64 `json:"mean"`
	// Margin is half of the 95% interval. It is null after one pair.
	Margin *float64 `json:"margin"`
}

// Differences returns the difference so far in each measure, by name.
func (c *Comparison) Differences() map[string]Difference {
	differences := map[string]Difference{}
	for _, m := range c.measures {
		estimate := m.differences.Mean()
		difference := Difference{Mean: estimate.Value}
		if c.summary.matches > 1 {
			difference.Margin = &estimate.Margin
		}
		differences[m.Name] = difference
	}
	return differences
}

func (c *Comparison) names() (a, b string) {
	return c.summary.entrants[0].name, c.summary.entrants[1].name
}

// String returns each agent's means, the differences, and what they show. It is empty before the
// first pair ends.
func (c *Comparison) String() string {
	pairs := c.summary.matches
	if pairs == 0 {
		return ""
	}
	a, b := c.names()
	var text strings.Builder
	text.WriteString(c.summary.String())
	fmt.Fprintf(&text, "%s minus %s, with the same set-ups and seeds (95%%, from %s):\n",
		a, b, english.Plural(pairs, "pair", ""))
	width := 0
	for _, m := range c.measures {
		width = max(width, len(m.Label()))
	}
	for _, m := range c.measures {
		estimate := m.differences.Mean()
		fmt.Fprintf(&text, "  %-*s  %+.2f", width, m.Label(), estimate.Value)
		if pairs > 1 {
			fmt.Fprintf(&text, " ± %.2f", estimate.Margin)
		}
		text.WriteString("\n")
	}
	return text.String() + c.conclusion() + "\n"
}

func (c *Comparison) conclusion() string {
	a, b := c.names()
	m := c.deciding()
	switch lead := m.leads.Mean(); {
	case c.summary.matches < minPairs:
		return "So few pairs do not show which is better: add --games 20, or --sprt."
	case lead.Value > lead.Margin:
		return fmt.Sprintf("In %s, %s is better than %s.", m.Label(), a, b)
	case lead.Value < -lead.Margin:
		return fmt.Sprintf("In %s, %s is worse than %s.", m.Label(), a, b)
	}
	return fmt.Sprintf("In %s, these matches do not show which is better.", m.Label())
}

// Test runs a sequential test on the finished pairs, of which there must be some.
func (c *Comparison) Test(test rating.PairedSPRT) Finding {
	a, b := c.names()
	m := c.deciding()
	f := Finding{Verdict: test.Verdict(m.leads), LLR: test.LLR(m.leads)}
	f.Lower, f.Upper = test.Bounds()
	sentences := map[rating.Verdict]string{
		rating.H1: fmt.Sprintf("H1 accepted: in %s, %s leads %s by more than %g standard deviations",
			m.Label(), a, b, test.Effect0),
		rating.H0: fmt.Sprintf("H0 accepted: in %s, %s does not lead %s by as much as %g standard deviations",
			m.Label(), a, b, test.Effect1),
	}
	f.sentence = cmp.Or(sentences[f.Verdict], "undecided: more games are needed")
	return f
}
