package worker

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/seconds"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/version"
)

const (
	// beatInterval is also how often a match that is watched sends its steps.
	beatInterval = 200 * time.Millisecond
	beatTimeout  = 5 * time.Second
	// maxStepBytes is about how many bytes of steps go in one heartbeat.
	maxStepBytes = 1 << 20
)

// errLost is why a match stops when its attempt is no longer current.
var errLost = errors.New("the referee has taken the match back")

// lease is an attempt at a match that the worker has claimed and not yet finished.
type lease struct {
	cancel context.CancelCauseFunc
	live   atomic.Pointer[referee.Record] // the record so far
}

// sendHeartbeats renews the worker's leases until ctx ends. It returns an error only if the
// referee refuses the worker in a way that retrying cannot fix.
func (w *worker) sendHeartbeats(ctx context.Context) error {
	lastContact := w.Seats.Now()
	disconnected := false
	for {
		call, cancel := context.WithTimeout(ctx, beatTimeout)
		response, err := w.client.Heartbeat(call, w.heartbeatRequest())
		cancel()
		switch code := status.Code(err); {
		case ctx.Err() != nil:
			return nil
		case err == nil:
			first := w.applyHeartbeat(response)
			insideServer := w.Lobby != nil // then the first connection is not worth a message
			if disconnected || (first && !insideServer) {
				w.Log.Info("connected to the referee", "worker", w.Name, "cores", w.Cores)
			}
			lastContact = w.Seats.Now()
			disconnected = false
		case code == codes.Unauthenticated, code == codes.PermissionDenied, code == codes.Unimplemented:
			return err
		default:
			problem, final := rpc.RefereeProblem(err)
			if final {
				return errors.New("cannot use the referee: " + problem)
			}
			if !disconnected {
				w.Log.Warn("the referee cannot be reached; trying on", "reason", problem)
			}
			disconnected = true
			w.cancelExpiredLeases(w.Seats.Now().Sub(lastContact))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-w.beatNow:
		case <-time.After(beatInterval):
		}
	}
}

// heartbeatRequest lists the worker's leases, with the new steps of the matches that are watched.
func (w *worker) heartbeatRequest() *refereev1.HeartbeatRequest {
	w.mu.Lock()
	defer w.mu.Unlock()
	request := &refereev1.HeartbeatRequest{
		WorkerId:  w.id,
		Name:      w.Name,
		Version:   version.String(),
		Cores:     uint32(w.Cores),
		Abilities: w.abilities,
	}
	bytesLeft := maxStepBytes
	for attempt, held := range w.leases {
		holding := &refereev1.Holding{Attempt: attempt}
		request.Holdings = append(request.Holdings, holding)
		delivered, watched := w.lastResponse.GetWatched()[attempt]
		live := held.live.Load()
		if !watched || live == nil || bytesLeft <= 0 {
			continue
		}
		holding.Skipped = delivered
		if delivered == 0 {
			holding.Header = live.Header
			bytesLeft -= proto.Size(live.Header)
		}
		for _, step := range live.Steps(int(delivered)) {
			holding.Steps = append(holding.Steps, step)
			bytesLeft -= proto.Size(step)
			if bytesLeft <= 0 {
				break
			}
		}
	}
	return request
}

// applyHeartbeat acts on the response to a heartbeat, and reports whether it is the first one.
func (w *worker) applyHeartbeat(response *refereev1.HeartbeatResponse) (first bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, attempt := range response.GetLost() {
		if held := w.leases[attempt]; held != nil {
			held.cancel(errLost)
		}
	}
	first = w.lastResponse == nil
	if first || !slices.Equal(response.GetRoutes(), w.lastResponse.GetRoutes()) {
		signal(w.pollNow)
	}
	w.lastResponse = response
	return first
}

// cancelExpiredLeases stops matches whose leases must have ended, since another worker may be
// playing them, perhaps against an agent that takes one match at a time.
func (w *worker) cancelExpiredLeases(silence time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if silence > seconds.Duration(w.lastResponse.GetLeaseSeconds()) {
		for _, held := range w.leases {
			held.cancel(errLost)
		}
	}
}

func (w *worker) latestResponse() *refereev1.HeartbeatResponse {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.lastResponse
}

// hold keeps an attempt's lease until release is called. The context that it returns
// ends if the lease does.
func (w *worker) hold(ctx context.Context, attempt string) (_ context.Context, held *lease, release func()) {
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, attemptKey{}, attempt))
	held = &lease{cancel: cancel}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.leases[attempt] = held
	return ctx, held, func() {
		cancel(nil)
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.leases, attempt)
	}
}
