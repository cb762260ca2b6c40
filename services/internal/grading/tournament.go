package grading

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/assignment"
	"github.com/palestra-arena/palestra/services/internal/batch"
	"github.com/palestra-arena/palestra/services/internal/report"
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
			entrants, caseOf = append(entrants, agent), append(caseOf, i)
		}
	}
	if len(entrants) == 0 {
		return cases, nil
	}
	d := t.Among(entrants)
	if matches := tournament.Matches(d); matches > tournament.MaxMatches {
		return nil, fmt.Errorf("the class tournament has %d matches, and the limit is %d", matches, tournament.MaxMatches)
	}

	var progress tournament.Progress
	for round := 1; round <= tournament.Rounds(d); round++ {
		slots := tournament.Round(d, round, progress)
		err := batch.Batch{
			Specs: func(yield func(int, *matchv1.Spec) bool) {
				for i, slot := range slots {
					if !yield(i, t.Spec(d, slot)) {
						return
					}
				}
			},
			Player: playerFunc(g.amongStudents), Cores: options.Cores, Attempts: g.Attempts,
			Done: func(i int, record *referee.Record, err error) error {
				if err != nil {
					return fmt.Errorf("a match of the class tournament could not be played: %w", err)
				}
				progress.Finished = append(progress.Finished, tournament.Finished{Slot: slots[i], Result: withoutLogs(record.Result)})
				if options.Progress != nil {
					options.Progress(len(progress.Finished), tournament.Matches(d))
				}
				return nil
			},
		}.Run(ctx)
		if err != nil {
			return nil, err
		}
	}

	for _, standing := range tournament.Standings(d, progress).GetStandings() {
		entrant, _ := strconv.Atoi(standing.GetAgent())
		rank := max(1, int(standing.GetRank())) // one alone has no games
		c := &cases[caseOf[entrant]]
		c.Score = t.Earned(rank, len(entrants))
		c.Explanation = fmt.Sprintf("Rank %d of %d, with %g tournament points from %s.",
			rank, len(entrants), standing.GetPoints(), report.Count(int(standing.GetGames()), "match", "matches"))
	}
	return cases, nil
}

// Unranked returns the tournament's case for a submission that is not in it.
func Unranked(t *assignment.Tournament) Case {
	return Case{Name: assignment.TournamentName, Hidden: t.Hidden, MaxScore: t.Points, Explanation: "The submission could not take part."}
}

func (g *Grader) amongStudents(ctx context.Context, spec *matchv1.Spec) (*matchv1.Result, error) {
	key, err := g.key(spec)
	if err != nil {
		return nil, err
	}
	return g.result(ctx, key, spec, nil)
}

// withoutLogs returns what the standings need, since a class has many results to hold.
func withoutLogs(result *matchv1.Result) *matchv1.Result {
	seats := slices.Clone(result.GetSeats())
	for i, s := range seats {
		seats[i] = &matchv1.SeatResult{Status: s.GetStatus(), Outcome: s.GetOutcome(), Metrics: s.GetMetrics()}
	}
	return &matchv1.Result{Seats: seats}
}
