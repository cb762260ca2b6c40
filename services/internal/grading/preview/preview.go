// Package preview tries an assignment out on the built-in agents, to show a teacher what
// marks it gives and how long it takes.
package preview

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/lms/gradebook"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
)

// Request is an assignment, the agents to try on it, and the class to estimate the time for.
type Request struct {
	Assignment      *assignment.Assignment
	Agents          []string
	Students, Cores int
	Now             func() time.Time
}

// Findings are what a preview shows. Scripts rely on the JSON.
type Findings struct {
	Name              string   `json:"name"`
	MaxScore          float64  `json:"max_score"`
	VisibleCases      int      `json:"visible_cases"`
	HiddenCases       int      `json:"hidden_cases"`
	Matches           int      `json:"matches"` // for a submission
	TournamentMatches int      `json:"tournament_matches"`
	Warnings          []string `json:"warnings"`
	Agents            []Mark   `json:"agents"`

	Students int `json:"students"`
	Cores    int `json:"cores"`
	// The time for the class, if its agents are as quick as those tried, and if they are
	// as slow as they may be.
	QuickSeconds   float64 `json:"quick_seconds"`
	SlowestSeconds float64 `json:"slowest_seconds"`

	found []string // the warnings that playing gave
}

// Mark is what one agent got.
type Mark struct {
	Agent string           `json:"agent"`
	Score float64          `json:"score"`
	Cases []gradebook.Part `json:"cases"`
}

// Run grades each agent, on some cores of this machine.
func (r Request) Run(
	ctx context.Context, grader *grading.Grader, cores int, progress func(agent string, done, total int),
) (Findings, error) {
	a := r.Assignment
	visibleCases := len(a.Visible().Cases)
	f := Findings{
		Name:         a.Name,
		MaxScore:     a.MaxScore(),
		VisibleCases: visibleCases,
		HiddenCases:  len(a.Cases) - visibleCases,
		Matches:      len(a.Matches()),
		Warnings:     append([]string{}, a.Warnings...),
		Agents:       []Mark{},
		Students:     r.Students,
		Cores:        r.Cores,
	}
	if a.Tournament != nil {
		f.TournamentMatches = a.Tournament.Among(make([]string, r.Students)).Matches()
	}

	// A built-in agent has no language and no files, so this copy asks for neither.
	anyAgent := *a
	anyAgent.Languages = nil
	anyAgent.Required = nil
	timed := &timedPlayer{Player: grader.Player, now: r.Now}
	timedGrader := &grading.Grader{Player: timed, Store: grader.Store, BuiltIns: grader.BuiltIns}
	for _, agent := range r.Agents {
		options := grading.Options{Cores: cores, Progress: func(done, total int) { progress(agent, done, total) }}
		report, err := timedGrader.Grade(ctx, &anyAgent, grading.Submission{Agent: agent}, options)
		if err != nil {
			return f, fmt.Errorf("%s: %w", agent, err)
		}
		f.add(agent, a.Cases, report)
	}

	perMatch := time.Duration(timed.total.Load() / max(1, timed.matches.Load())).Seconds()
	allMatches := r.Students*f.Matches + f.TournamentMatches
	f.QuickSeconds = assignment.Round(perMatch * float64(allMatches) / float64(r.Cores))
	slowestCases := a.LongestTime().Seconds() * float64(r.Students)
	slowestTournament := a.LongestTournamentMatch().Seconds() * float64(f.TournamentMatches)
	f.SlowestSeconds = assignment.Round(f.QuickSeconds + (slowestCases+slowestTournament)/float64(r.Cores))
	return f, nil
}

func (f *Findings) add(agent string, planned []assignment.Case, r grading.Report) {
	for i, c := range r.Cases {
		warning := ""
		if c.Reference != nil && *c.Reference <= 0 && !planned[i].LowerIsBetter() {
			warning = fmt.Sprintf("%s: the reference agent achieves nothing, so anyone counts as its equal", c.Name)
		} else if agent == "random" && c.Score == c.MaxScore && c.Score > 0 {
			warning = fmt.Sprintf("%s: random gets all the points", c.Name)
		}
		if warning != "" && !slices.Contains(f.Warnings, warning) {
			f.Warnings = append(f.Warnings, warning)
			f.found = append(f.found, warning)
		}
	}
	f.Agents = append(f.Agents, Mark{Agent: agent, Score: r.Score, Cases: feedback.Parts(r)})
}

// String tells the findings, without the assignment's own warnings.
func (f Findings) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s has no mistakes: %g points, from %d visible and %s, with %s a submission.\n",
		f.Name, f.MaxScore, f.VisibleCases, english.Plural(f.HiddenCases, "hidden case", "hidden cases"),
		english.Plural(f.Matches, "match", "matches"))
	if f.TournamentMatches > 0 {
		fmt.Fprintf(&text, "The class tournament has %s.\n", english.Plural(f.TournamentMatches, "match", "matches"))
	}
	if len(f.Agents) > 0 {
		text.WriteString("\n" + f.table())
	}
	for _, warning := range f.found {
		fmt.Fprintf(&text, "warning: %s\n", warning)
	}
	fmt.Fprintf(&text, "\n%s on %s take ",
		english.Plural(f.Students, "submission", "submissions"), english.Plural(f.Cores, "core", "cores"))
	if len(f.Agents) > 0 {
		fmt.Fprintf(&text, "about %s, besides building, if they are as quick as these agents, and ",
			roughly(f.QuickSeconds))
	}
	fmt.Fprintf(&text, "up to %s if all use all their time.\n", roughly(f.SlowestSeconds))
	return text.String()
}

func (f Findings) table() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(first, second string, cell func(Mark) any) {
		fmt.Fprintf(table, "%s\t%s", first, second)
		for _, mark := range f.Agents {
			fmt.Fprintf(table, "\t%v", cell(mark))
		}
		fmt.Fprintln(table)
	}
	row("case", "of", func(m Mark) any { return m.Agent })
	var most float64
	for i, c := range f.Agents[0].Cases {
		row(c.Name, fmt.Sprint(c.MaxScore), func(m Mark) any { return m.Cases[i].Score })
		most += c.MaxScore
	}
	row("mark", fmt.Sprint(assignment.Round(most)), func(m Mark) any { return m.Score })
	table.Flush()
	return text.String()
}

func roughly(seconds float64) string {
	switch {
	case seconds < 120:
		return fmt.Sprintf("%.0f seconds", seconds)
	case seconds < 2*3600:
		return fmt.Sprintf("%.0f minutes", seconds/60)
	}
	return fmt.Sprintf("%.0f hours", seconds/3600)
}

// timedPlayer adds up how long its matches take.
type timedPlayer struct {
	batch.Player
	now            func() time.Time
	total, matches atomic.Int64
}

func (p *timedPlayer) Play(
	ctx context.Context, spec *matchv1.Spec, progress func(referee.Record),
) (*referee.Record, error) {
	began := p.now()
	defer func() {
		p.total.Add(int64(p.now().Sub(began)))
		p.matches.Add(1)
	}()
	return p.Player.Play(ctx, spec, progress)
}
