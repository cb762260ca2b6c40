package grading

import (
	"context"
	"fmt"

	"github.com/palestra-arena/palestra/clients/go/agent"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
)

// Store keeps matches by key. It must be safe for several goroutines.
type Store interface {
	// Result returns the result that was saved under a key, or nil if none was.
	Result(ctx context.Context, key string) (*matchv1.Result, error)
	Save(ctx context.Context, key string, record *referee.Record) error
}

// Grader grades any number of submissions at once. It must not be copied.
type Grader struct {
	Player batch.Player
	// Attempts is how often to try a match that has an infrastructure error, as in batch.Batch.
	Attempts int
	Store    Store
	// BuiltIns are the built-in agents. When one gets a new version, its matches are played again.
	BuiltIns []agent.Definition

	playing sharedCalls[*matchv1.Result]
}

// Options are the settings of one call. The mark does not depend on them.
type Options struct {
	// Cores bounds how many matches are played at once, as in batch.Batch.
	Cores int
	// Progress, if set, is told how many matches are over, one call at a time.
	Progress func(done, total int)
	// Names, if set, are those of the agents that Rank is given. An error then says whose match
	// it is about, since one agent's move may have made the game fail.
	Names []string
}

// Grade plays a submission's matches, the visible ones first, and returns its report,
// which has no tournament yet. An error is never the submission's fault.
func (g *Grader) Grade(ctx context.Context, a *assignment.Assignment, s Submission, options Options) (Report, error) {
	report := newReport(a)
	report.Language = s.Language
	report.Notes = s.Notes
	if cause := Check(a, s); cause != "" {
		return report.refused(a, Problem{Status: StatusRejected, Cause: cause}), nil
	}

	own := g.newSchedule(a.Kind.Info(), a.Budget)
	plays := make([][]*play, len(a.Cases))
	for i, c := range a.Cases {
		plays[i] = own.add(c.Matches, s.Agent)
	}
	if err := own.forgetFailedStarts(ctx); err != nil {
		return Report{}, fmt.Errorf("its first match could not be played: %w", err)
	}
	if err := own.run(ctx, options); err != nil {
		return Report{}, err
	}
	for _, p := range own.plays {
		seat := p.own
		if seat.GetStatus() == referee.StatusBuildFailed {
			problem := Problem{Status: seat.GetStatus(), Cause: seat.GetCause(), Log: seat.GetLog()}
			return report.refused(a, problem), nil
		}
		if seat.GetSandbox() != "" {
			report.Sandbox = seat.GetSandbox()
		}
	}

	for i, c := range a.Cases {
		reference, err := g.playReference(ctx, a, c, Options{Cores: options.Cores})
		if err != nil {
			return Report{}, err
		}
		report.Cases = append(report.Cases, score(a, c, plays[i], reference).after(report.Cases, c.Needs))
	}
	return report.totalled(), nil
}

// Refuse returns the report of a submission that cannot be played, for a cause that
// is its own.
func Refuse(a *assignment.Assignment, cause string) Report {
	return newReport(a).refused(a, Problem{Status: StatusRejected, Cause: cause})
}

func newReport(a *assignment.Assignment) Report {
	return Report{Version: ReportVersion, Assignment: a.Name, Game: a.Game}
}

// refused returns the report with a problem, and with no points in any case.
func (r Report) refused(a *assignment.Assignment, problem Problem) Report {
	r.Problem = &problem
	r.Cases = []Case{}
	for _, c := range a.Cases {
		r.Cases = append(r.Cases, Case{Name: c.Name, Hidden: c.Hidden, MaxScore: c.Points})
	}
	return r.totalled()
}

// PrepareReference plays the matches of a case's reference agent, if it has one.
func (g *Grader) PrepareReference(
	ctx context.Context, a *assignment.Assignment, c assignment.Case, options Options,
) error {
	_, err := g.playReference(ctx, a, c, options)
	return err
}

// playReference returns the plays of a case's reference agent, or none if it has none.
func (g *Grader) playReference(
	ctx context.Context, a *assignment.Assignment, c assignment.Case, options Options,
) ([]*play, error) {
	if c.Reference == "" {
		return nil, nil
	}
	s := g.newSchedule(a.Kind.Info(), 0)
	s.isStaffAgent = true
	plays := s.add(c.Matches, c.Reference)
	if err := s.run(ctx, options); err != nil {
		return nil, fmt.Errorf("the reference agent of %q: %w", c.Name, err)
	}
	return plays, nil
}
