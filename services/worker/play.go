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
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// partingTimeout is how long a worker that is stopping tries to give its matches back.
const partingTimeout = 2 * time.Second

const maxErrorBytes = 1000

// ending is how an attempt ended: with a record, with seats to wait for, or in error.
type ending struct {
	record      *referee.Record
	unreachable []uint32
	err         error
}

func (w *worker) play(ctx context.Context, id uint32, claim *refereev1.ClaimResponse, h *holding) (end ending) {
	match := referee.Match{
		Spec: claim.GetSpec(), Seats: make([]referee.Seat, len(claim.GetSpec().GetSeats())),
		Progress: func(soFar referee.Record) { h.live.Store(&soFar) },
	}
	for i, spec := range claim.GetSpec().GetSeats() {
		var absence error
		if match.Seats[i], absence, end.err = w.callRoll(ctx, id, i, spec); end.err != nil {
			return end
		}
		switch {
		case absence == nil:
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

// callRoll checks that an agent which we do not start ourselves is there. For one that
// has dialled in, it returns the seat.
func (w *worker) callRoll(ctx context.Context, id uint32, i int, spec *matchv1.Seat) (joined referee.Seat, absence, err error) {
	if spec.GetAgent() != string(seat.Join) {
		return nil, w.host.Probe(ctx, spec), ctx.Err()
	}
	if w.Lobby == nil {
		return nil, nil, errors.New("only the server can seat an agent that dials in")
	}
	if joined, err = w.Lobby(ctx, id, i); err == nil && joined == nil {
		absence = errors.New("it did not dial in while its matches waited")
	}
	return joined, absence, err
}

// settle tells the referee how an attempt ended.
func (w *worker) settle(ctx context.Context, id uint32, attempt string, end ending) {
	if end.record != nil {
		// While the referee cannot store it, the heartbeats keep the lease.
		_, err := remote.Persist(ctx, func(reason string) { w.Log.Warn(reason, "match", id) },
			func() (*refereev1.FinishResponse, error) { return w.finish(ctx, attempt, end.record) })
		if err == nil {
			w.count(nil)
			return
		}
		w.Log.Debug("a record was not taken", "match", id, "error", err)
	}
	if errors.Is(context.Cause(ctx), errLost) {
		return
	}

	request := &refereev1.GiveUpRequest{Attempt: attempt, UnreachableSeats: end.unreachable}
	if end.err != nil && ctx.Err() == nil {
		request.Error = plain.Line(remote.Plain(end.err), maxErrorBytes)
		w.Log.Warn("a match could not be played", "match", id, "error", request.GetError())
		w.count(end.err)
	}
	parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), partingTimeout)
	defer cancel()
	_, _ = w.client.GiveUp(parting, request) // or else the lease runs out
}

// count keeps track of failures in a row.
func (w *worker) count(failure error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.failures++; failure == nil {
		w.failures = 0
	}
}

func (w *worker) finish(ctx context.Context, attempt string, record *referee.Record) (*refereev1.FinishResponse, error) {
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
