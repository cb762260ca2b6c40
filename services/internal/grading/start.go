package grading

import (
	"context"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// Playable reports whether a submission may enter a tournament: it was accepted and built, and did
// not fail before its first move in every match. Hidden matches count only if there are no others,
// since a student can see who takes part.
func (r Report) Playable() bool {
	var visible, hidden []Match
	for _, c := range r.Cases {
		if c.Hidden {
			hidden = append(hidden, c.Matches...)
		} else {
			visible = append(visible, c.Matches...)
		}
	}
	if len(visible) == 0 {
		visible = hidden
	}
	started := func(m Match) bool { return !m.NeverMoved && m.Status != StatusOverBudget }
	return r.Problem == nil && (len(visible) == 0 || slices.ContainsFunc(visible, started))
}

// neverMoved reports whether a play's agent failed before its first move. It takes the seats to
// act in turn, so that each has moved once there have been as many steps as seats.
func (p *play) neverMoved(result *matchv1.Result) bool {
	switch p.Performance(result).GetStatus() {
	case referee.StatusOK:
		return false
	case referee.StatusBuildFailed, referee.StatusNoStart:
		return true
	}
	return int(result.GetSteps()) < p.Facts().OpeningTurns+len(result.GetSeats())
}

// forgetFailedStarts has the schedule ignore the stored matches in which its agent never moved, if
// the agent moves today. Such a failure often comes from the machine, as when a package is missing,
// and must not outlive its cause. Only the first match is tried, since a failure to start can be slow.
func (s *schedule) forgetFailedStarts(ctx context.Context) error {
	if len(s.plays) == 0 {
		return nil
	}
	g, first := s.grader, s.plays[0]
	stored, err := g.Store.Result(ctx, first.key)
	if err != nil || stored == nil || inDoubt(stored) || !first.neverMoved(stored) {
		return err
	}
	record, err := g.playFairly(ctx, first.spec)
	if err != nil || first.neverMoved(record.Result) {
		return err
	}
	store := withoutFailedStarts{Store: g.Store, plays: s.byKey}
	s.grader = &Grader{Player: g.Player, Attempts: g.Attempts, BuiltIns: g.BuiltIns, Store: store}
	return nil
}

// withoutFailedStarts is a Store that has no result for the plays in which an agent never moved.
type withoutFailedStarts struct {
	Store
	plays map[string]*play
}

func (w withoutFailedStarts) Result(ctx context.Context, key string) (*matchv1.Result, error) {
	result, err := w.Store.Result(ctx, key)
	if result != nil && w.plays[key].neverMoved(result) {
		return nil, err
	}
	return result, err
}
