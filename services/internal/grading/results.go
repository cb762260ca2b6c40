package grading

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/palestra-arena/palestra/clients/go/agent"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// key names a match by all that decides its result: the agents' bytes or versions, the
// set-up, the seeds, the limits and the revision of the rules. Stored results are found
// by it, so it must never change.
func (g *Grader) key(info game.Info, spec *matchv1.Spec) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%s %d %x", info.Name, info.Revision, assignment.Digest(spec))
	for _, s := range spec.GetSeats() {
		address, _ := seat.Parse(s.GetAgent())
		if address.Kind == seat.BuiltIn {
			definition, _ := agent.Find(g.BuiltIns, address.Agent, info.Name) // the Player refuses an unknown one
			fmt.Fprintf(hash, " %q", definition.Version)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// result returns a match's result, which it plays unless the Store has it. The staff
// seats, from 0, hold the assignment's own agents, whose failure is an error and no result.
func (g *Grader) result(
	ctx context.Context, key string, spec *matchv1.Spec, staffSeats []int,
) (*matchv1.Result, error) {
	// A class shares its reference's matches, and those of equal submissions.
	result, err := g.playing.do(ctx, key, func() (*matchv1.Result, error) {
		stored, err := g.Store.Result(ctx, key)
		if err != nil {
			return nil, err
		}
		if stored != nil && !inDoubt(stored) {
			return stored, nil
		}
		record, err := g.playFairly(ctx, spec)
		if err != nil {
			return nil, err
		}
		if err := failureAmong(staffSeats, record.Result); err != nil {
			return nil, err
		}
		return record.Result, g.Store.Save(ctx, key, record)
	})
	if err != nil {
		return nil, err
	}
	// The result may be that of a student who handed in the reference agent, and failed with it.
	return result, failureAmong(staffSeats, result)
}

// failureAmong returns an error if the agent in any of some seats failed.

func failureAmong(seats []int, result *matchv1.Result) error {
	for _, i := range seats {
		if s := result.GetSeats()[i]; s.GetStatus() != referee.StatusOK {
			return fmt.Errorf("the assignment's own agent failed (%s): %s", s.GetStatus(), s.GetCause())
		}
	}
	return nil
}

// playerFunc is a batch.Player whose records hold only their result.
type playerFunc func(context.Context, *matchv1.Spec) (*matchv1.Result, error)

func (f playerFunc) Play(ctx context.Context, spec *matchv1.Spec, _ func(referee.Record)) (*referee.Record, error) {
	result, err := f(ctx, spec)
	return &referee.Record{Result: result}, err
}
