package grading

import (
	"context"
	"fmt"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/match/batch"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// playFairly plays a match, and plays it again if a busy machine may have decided it. If
// the second result is in doubt too, there is none: the error is a batch.ErrBusy.
func (g *Grader) playFairly(ctx context.Context, spec *matchv1.Spec) (*referee.Record, error) {
	record, err := g.Player.Play(ctx, spec, nil)
	if err == nil && (inDoubt(record.Result) || slices.ContainsFunc(record.Result.GetSeats(), lateWithLittleCPU)) {
		record, err = g.Player.Play(ctx, spec, nil)
	}
	if err != nil {
		return nil, err
	}
	if inDoubt(record.Result) {
		return nil, fmt.Errorf("%w: an agent was kept waiting for a core in both tries, "+
			"so grade it again when the machine is less busy", batch.ErrBusy)
	}
	return record, nil
}

// inDoubt reports whether the machine starved any seat. A starved opponent plays worse, so
// it spoils a result as much as a starved submission does.
func inDoubt(result *matchv1.Result) bool {
	return slices.ContainsFunc(result.GetSeats(), (*matchv1.SeatResult).GetStarved)
}

// lateWithLittleCPU reports whether an unconfined agent ran out of time with clearly less
// CPU time than thinking time. On macOS and Windows, which report no waits, that is the only
// sign of a busy machine. An agent that sleeps shows it too, so it earns just one more try.
func lateWithLittleCPU(s *matchv1.SeatResult) bool {
	const fairShare = 0.75
	if s.GetStatus() != referee.StatusTimeout || s.GetSandbox() != string(sandbox.None) {
		return false
	}
	return s.GetCpuSeconds() < fairShare*s.GetThinkSeconds()
}
