// Package runner plays one match on this machine, from its spec to its record.
package runner

import (
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"strconv"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/match/steady"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// Runner plays matches, any number at once.
type Runner struct {
	seats  *seat.Host
	clock  *steady.Clock
	random io.Reader
}

// New returns a runner that opens its seats with a host. It draws the matches' ids
// from random, which must be safe for several goroutines.
func New(seats *seat.Host, now func() time.Time, random io.Reader) *Runner {
	return &Runner{seats: seats, clock: steady.New(now), random: random}
}

// Check returns an error if a spec cannot be played as it is written.
func (r *Runner) Check(spec *matchv1.Spec) error {
	kind, err := r.seats.Games().Inspect(spec)
	if err != nil {
		return err
	}
	for _, s := range spec.GetSeats() {
		if err := r.seats.CheckFor(s, kind); err != nil {
			return err
		}
	}
	return seat.CheckTogether(spec.GetSeats())
}

// TryEnvironment returns an error if submissions could not have an environment here.
func (r *Runner) TryEnvironment(ctx context.Context, wanted *matchv1.Environment) error {
	return r.seats.TryEnvironment(ctx, wanted)
}

// Play plays a spec. An error is never an agent's fault, and the match may be tried
// again. Progress is as in referee.Match.
func (r *Runner) Play(
	ctx context.Context, spec *matchv1.Spec, progress func(referee.Record),
) (*referee.Record, error) {
	return r.PlayMatch(ctx, referee.Match{Spec: spec, Progress: progress})
}

// PlayMatch is Play for a match of which the caller makes some parts itself: the
// game, or any of the seats. It fills in all the others.
func (r *Runner) PlayMatch(ctx context.Context, match referee.Match) (*referee.Record, error) {
	seats := make([]referee.Seat, len(match.Spec.GetSeats()))
	copy(seats, match.Seats)
	match.Seats = seats
	match.Now = r.clock.Now
	if match.Game == nil {
		instance, err := r.seats.StartGame(ctx, match.Spec)
		if err != nil {
			closeAll(seats)
			return nil, err
		}
		defer instance.Close()
		match.Game = instance
	}
	if err := r.complete(ctx, &match); err != nil {
		closeAll(seats)
		return nil, err
	}

	release := r.clock.Hold()
	defer release()
	record, err := referee.Play(ctx, match)
	if err != nil {
		return nil, err
	}
	for i, result := range record.Result.GetSeats() {
		if reporter, ok := seats[i].(seat.Reporter); ok {
			reporter.Report(result)
		}
		if result.GetStatus() == referee.StatusOK {
			continue
		}
		if err := checkBlame(match.Spec, i, result); err != nil {
			return nil, err
		}
		if err := seat.CheckEnvironment(ctx, seats[i], result, hasMoved(record, i+1)); err != nil {
			return nil, fmt.Errorf("%s: %w", result.GetAgent(), err)
		}
	}
	return record, nil
}

// checkBlame returns an error if the agent that failed in the seat at index i is Palestra's or the
// game's own. Such a failure must not decide anyone's result.
func checkBlame(spec *matchv1.Spec, i int, result *matchv1.SeatResult) error {
	address, _ := seat.Parse(spec.GetSeats()[i].GetAgent())
	if address.Kind != seat.BuiltIn {
		return nil
	}
	owner := "the built-in"
	if external.OwnAgent(spec.GetCustom().GetDefinition(), address.Agent) != nil {
		owner = "the game's own"
	}
	return fmt.Errorf("%s agent %s failed (%s): %s", owner, address.Agent, result.GetStatus(), result.GetCause())
}

// hasMoved reports whether the agent in a seat, which counts from 1, has made a move.
func hasMoved(record *referee.Record, number int) bool {
	for _, step := range record.Steps(len(record.Header.GetSpec().GetHistory())) {
		if int(step.GetSeat()) == number {
			return true
		}
	}
	return false
}

// closeAll closes the seats that are open.
func closeAll(seats []referee.Seat) {
	for _, s := range seats {
		if s != nil {
			s.Close()
		}
	}
}

// complete gives a match its id, and opens the seats that it lacks.
func (r *Runner) complete(ctx context.Context, match *referee.Match) error {
	var id [8]byte
	if _, err := io.ReadFull(r.random, id[:]); err != nil {
		return err
	}
	match.ID = hex.EncodeToString(id[:])
	for i, spec := range match.Spec.GetSeats() {
		if match.Seats[i] != nil {
			continue
		}
		opened, err := r.seats.OpenIn(ctx, match.Spec, i+1)
		if err != nil {
			return fmt.Errorf("%s: %w", spec.GetName(), err)
		}
		match.Seats[i] = opened
	}
	return nil
}

// Cores returns how many cores a match keeps busy. Seats think in turn, also those of one
// team, so that is the most threads that any seat asks for, or cores that any is allowed.
func Cores(spec *matchv1.Spec) int {
	cores := 1
	for _, s := range spec.GetSeats() {
		address, _ := seat.Parse(s.GetAgent())
		threads, _ := strconv.Atoi(address.Options["threads"])
		cores = max(cores, threads, int(s.GetLimits().GetCores()))
	}
	return cores
}
