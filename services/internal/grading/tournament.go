package grading

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// Rank plays the class tournament among some agents, and returns each one's case, for
// Report.WithCase. An empty agent, as for a report with a Problem, takes no part.
//
// A case has no matches, since their records hold what other students' agents printed.
func (g *Grader) Rank(ctx context.Context, t *assignment.Tournament, agents []string, options Options) ([]Case, error) {
	cases := make([]Case, len(agents))
	var entrants []string
	var caseOf []int
	for i, agent := range agents {
		cases[i] = Unranked(t)
		if agent != "" {
			entrants = append(entrants, agent)
			caseOf = append(caseOf, i)
		}
	}
	if needed := t.Game().Entrants(); len(entrants) < needed {
		for _, i := range caseOf {
			cases[i].Score = t.Earned(1, len(entrants))
			cases[i].Explanation = fmt.Sprintf(
				"No match was played: one needs %d entrants, and the tournament had %d. "+
					"Each entrant gets the points of rank 1.",
				needed,
				len(entrants),
			)
		}
		return cases, nil
	}
	among := t.Among(entrants)
	if among.Matches() > tournament.MaxMatches {
		const format = "the class tournament has %d matches, and the limit is %d"
		return nil, fmt.Errorf(format, among.Matches(), tournament.MaxMatches)
	}
	venue := &classVenue{
		grader: g, rules: t, tournament: among, options: options, agentOf: caseOf, tally: among.NewTally(nil),
	}
	if err := among.Advance(ctx, venue); err != nil {
		return nil, err
	}

	for entrant, standing := range venue.tally.ByEntrant() {
		rank := int(standing.GetRank())
		c := &cases[caseOf[entrant]]
		c.Score = t.Earned(rank, len(entrants))
		c.Explanation = fmt.Sprintf("Rank %d of %d, with %g tournament points from %s.",
			rank, len(entrants), standing.GetPoints(), english.Plural(int(standing.GetGames()), "match", "matches"))
	}
	return cases, nil
}

// Unranked returns the tournament's case for a submission that is not in it.
func Unranked(t *assignment.Tournament) Case {
	const explanation = "The submission could not take part."
	return Case{Name: assignment.TournamentName, Hidden: t.Hidden, MaxScore: t.Points, Explanation: explanation}
}

// classVenue is the tournament.Venue of a class tournament. It plays a round to its end
// before Begin returns, and the grader's Store spares it the matches that were played before.
type classVenue struct {
	grader     *Grader
	rules      *assignment.Tournament
	tournament *tournament.Tournament
	options    Options
	agentOf    []int // each entrant's index among the agents

	round  int
	played int
	tally  *tournament.Tally
}

func (v *classVenue) Round(context.Context) (round int, complete bool, err error) {
	return v.round, true, nil
}

func (v *classVenue) Tally(context.Context) (*tournament.Tally, error) { return v.tally, nil }

func (v *classVenue) Begin(ctx context.Context, draw tournament.Draw) error {
	slots := slices.Collect(v.tournament.Slots(draw, nil, 0))
	results := make([]*matchv1.Result, len(slots))
	round := batch.Batch{Player: playerFunc(v.play), Cores: v.options.Cores, Attempts: v.grader.Attempts}
	round.Specs = func(yield func(int, *matchv1.Spec) bool) {
		for i, slot := range slots {
			if !yield(i, v.rules.Spec(v.tournament, slot)) {
				return
			}
		}
	}
	round.Done = func(i int, record *referee.Record, err error) error {
		if err != nil {
			return fmt.Errorf("%s could not be played: %w", v.describe(slots[i]), err)
		}
		results[i] = withoutLogs(record.Result)
		v.played++
		if v.options.Progress != nil {
			v.options.Progress(v.played, v.tournament.Matches())
		}
		return nil
	}
	if err := round.Run(ctx); err != nil {
		return err
	}

	// The matches end in any order, and the tally needs them by number.
	for i, slot := range slots {
		v.tally.Add(tournament.Finished{Slot: slot, Result: results[i]})
	}
	v.round = draw.Round
	return nil
}

// describe names a match for an error, with its entrants in the order of their seats.
func (v *classVenue) describe(slot tournament.Slot) string {
	if v.options.Names == nil {
		return "a match of the class tournament"
	}
	var names []string
	for _, entrant := range slot.Entrants {
		names = append(names, v.options.Names[v.agentOf[entrant]])
	}
	return "the tournament match of " + english.WordSeries(names, "and")
}

func (v *classVenue) play(ctx context.Context, spec *matchv1.Spec) (*matchv1.Result, error) {
	return v.grader.result(ctx, v.grader.key(v.rules.Game(), spec), spec, nil)
}

// withoutLogs returns what the standings need, since a class has many results to hold.
func withoutLogs(result *matchv1.Result) *matchv1.Result {
	seats := slices.Clone(result.GetSeats())
	for i, s := range seats {
		seats[i] = &matchv1.SeatResult{
			Status: s.GetStatus(), Outcome: s.GetOutcome(), Rank: s.GetRank(), Metrics: s.GetMetrics(),
		}
	}
	return &matchv1.Result{Seats: seats}
}
