package worker

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/internal/rpc"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// giveUpTimeout is how long a worker that is stopping tries to give its matches back.
const giveUpTimeout = 2 * time.Second

// The most that a worker reports of an error, and of the end of a game's log.
const (
	maxErrorBytes = 1500
	maxLogBytes   = 2000
)

// outcome is how an attempt ended: with a record, with seats to wait for, or with an error.
type outcome struct {
	record      *referee.Record
	unreachable []uint32 // seat numbers, from 1
	err         error
}

// play plays a claimed match, unless one of its agents is unreachable and may still be waited for.
func (w *worker) play(ctx context.Context, id uint32, claim *refereev1.ClaimResponse, held *lease) outcome {
	match := referee.Match{
		Spec:     claim.GetSpec(),
		Seats:    make([]referee.Seat, len(claim.GetSpec().GetSeats())),
		Progress: func(soFar referee.Record) { held.live.Store(&soFar) },
	}
	var end outcome
	for i, spec := range claim.GetSpec().GetSeats() {
		joined, absence, err := w.probeAgent(ctx, id, i, spec)
		if err != nil {
			end.err = err
			return end
		}
		switch {
		case absence == nil:
			match.Seats[i] = joined
		case slices.Contains(claim.GetOverdueSeats(), uint32(i+1)):
			match.Seats[i] = seat.Failed(referee.StatusNoStart, absence.Error())
		default:
			end.unreachable = append(end.unreachable, uint32(i+1))
		}
	}
	if len(end.unreachable) == 0 {
		end.record, end.err = w.runner.PlayMatch(ctx, match)
	}
	return end
}

// probeAgent checks that a remote agent is reachable, and returns the reason as absence if it is
// not. It returns a seat only for an agent that has dialled in.
func (w *worker) probeAgent(
	ctx context.Context, id uint32, i int, spec *matchv1.Seat,
) (joined referee.Seat, absence, err error) {
	if spec.GetAgent() != string(seat.Join) {
		return nil, w.host.Probe(ctx, spec), ctx.Err()
	}
	if w.Lobby == nil {
		return nil, nil, errors.New("only the server can seat an agent that dials in")
	}
	joined, err = w.Lobby(ctx, id, i)
	if err == nil && joined == nil {
		absence = errors.New("it did not dial in while its matches waited")
	}
	return joined, absence, err
}

// reportOutcome tells the referee how an attempt ended.
func (w *worker) reportOutcome(ctx context.Context, id uint32, attempt string, end outcome) {
	if end.record != nil {
		// While the referee cannot store it, the heartbeats keep the lease.
		_, err := remote.Persist(ctx, func(reason string) { w.Log.Warn(reason, "match", id) },
			func() (*refereev1.FinishResponse, error) { return w.uploadRecord(ctx, attempt, end.record) })
		if err == nil {
			w.resetFailures()
			return
		}
		w.Log.Debug("a record was not taken", "match", id, "error", err)
	}
	if errors.Is(context.Cause(ctx), errLost) {
		return
	}

	request := &refereev1.GiveUpRequest{Attempt: attempt, UnreachableSeats: end.unreachable}
	if end.err != nil && ctx.Err() == nil {
		request.Error = describeFailure(end.err)
		w.Log.Warn("a match could not be played", "match", id, "error", request.GetError())
		// A game that fails so would fail anywhere, so that must not slow this worker down.
		if !protocol.WouldRecur(end.err) {
			w.countFailure()
		}
	}
	call, cancel := context.WithTimeout(context.WithoutCancel(ctx), giveUpTimeout)
	defer cancel()
	_, _ = w.client.GiveUp(call, request) // if this fails, the lease expires instead
}

// describeFailure returns an error as one line. For a game's fault, the end of its log follows.
func describeFailure(err error) string {
	fault, ok := errors.AsType[*protocol.Fault](err)
	if !ok {
		return plain.Line(remote.Plain(err), maxErrorBytes)
	}
	shortened := *fault
	shortened.Log = fault.Log[max(0, len(fault.Log)-maxLogBytes):]
	return shortened.Error()
}

func (w *worker) countFailure() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.failures++
}

func (w *worker) resetFailures() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.failures = 0
}

func (w *worker) uploadRecord(
	ctx context.Context,
	attempt string,
	record *referee.Record,
) (*refereev1.FinishResponse, error) {
	encoded, err := record.MarshalBinary()
	if err != nil {
		return nil, err
	}
	stream, err := w.client.Finish(ctx)
	if err != nil {
		return nil, err
	}
	if err := rpc.Scatter(encoded, func(chunk []byte) error {
		return stream.Send(&refereev1.FinishRequest{Attempt: attempt, Chunk: chunk})
	}); err != nil {
		return nil, err
	}
	return stream.CloseAndRecv()
}
