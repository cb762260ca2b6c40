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
	// stepBytes is about how many bytes of steps go in one heartbeat.
	stepBytes = 1 << 20
)

// errLost is why a match stops when its attempt is no longer current.
var errLost = errors.New("the referee has taken the match back")

// holding is an attempt that the worker is busy with.
type holding struct {
	drop context.CancelCauseFunc
	live atomic.Pointer[referee.Record]
}

func (w *worker) beat(ctx context.Context) error {
	heard, silent := w.Seats.Now(), false
	for {
		call, cancel := context.WithTimeout(ctx, beatTimeout)
		news, err := w.client.Heartbeat(call, w.report())
		cancel()
		switch code := status.Code(err); {
		case ctx.Err() != nil:
			return nil
		case err == nil:
			if first := w.heed(news); first && w.Lobby == nil || silent { // a server's own worker need not say
				w.Log.Info("connected to the referee", "worker", w.Name, "cores", w.Cores)
			}
			heard, silent = w.Seats.Now(), false
		case code == codes.Unauthenticated, code == codes.PermissionDenied, code == codes.Unimplemented:
			return err
		default:
			problem, final := rpc.RefereeProblem(err)
			if final {
				return errors.New("cannot use the referee: " + problem)
			}
			if !silent {
				w.Log.Warn("the referee cannot be reached; trying on", "reason", problem)
			}
			silent = true
			w.dropLapsed(w.Seats.Now().Sub(heard))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-w.nudge:
		case <-time.After(beatInterval):
		}
	}
}

func (w *worker) report() *refereev1.HeartbeatRequest {
	w.mu.Lock()
	defer w.mu.Unlock()
	request := &refereev1.HeartbeatRequest{WorkerId: w.id, Name: w.Name, Version: version.String(), Cores: uint32(w.Cores), Abilities: w.abilities}
	room := stepBytes
	for attempt, h := range w.holdings {
		report := &refereev1.Holding{Attempt: attempt}
		request.Holdings = append(request.Holdings, report)
		had, watched := w.news.GetWatched()[attempt]
		live := h.live.Load()
		if !watched || live == nil || room <= 0 {
			continue
		}
		if report.Skipped = had; had == 0 {
			report.Header = live.Header
			room -= proto.Size(live.Header)
		}
		for _, step := range live.Steps(int(had)) {
			report.Steps = append(report.Steps, step)
			if room -= proto.Size(step); room <= 0 {
				break
			}
		}
	}
	return request
}

// heed acts on a heartbeat's answer, and reports whether it is the first.
func (w *worker) heed(news *refereev1.HeartbeatResponse) (first bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, attempt := range news.GetLost() {
		if h := w.holdings[attempt]; h != nil {
			h.drop(errLost)
		}
	}
	if first = w.news == nil; first || !slices.Equal(news.GetRoutes(), w.news.GetRoutes()) {
		signal(w.bell)
	}
	w.news = news
	return first
}

// dropLapsed stops matches whose leases must have ended, since another worker may be
// playing them, perhaps against an agent that takes one match at a time.
func (w *worker) dropLapsed(silence time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if silence > seconds.Duration(w.news.GetLeaseSeconds()) {
		for _, h := range w.holdings {
			h.drop(errLost)
		}
	}
}

func (w *worker) latest() *refereev1.HeartbeatResponse {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.news
}

// hold keeps an attempt's lease until release is called. The context that it returns
// ends if the lease does.
func (w *worker) hold(ctx context.Context, attempt string) (_ context.Context, h *holding, release func()) {
	h = new(holding)
	ctx, h.drop = context.WithCancelCause(context.WithValue(ctx, attemptKey{}, attempt))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.holdings[attempt] = h
	return ctx, h, func() {
		h.drop(nil)
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.holdings, attempt)
	}
}
