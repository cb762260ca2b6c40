package worker

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/nats-io/nats.go"
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/queue"
)

const (
	// A ticket may not be ready until a moment after it is announced. So a worker that finds none
	// polls again after firstPoll, and then at growing intervals of up to idlePoll.
	firstPoll    = time.Millisecond
	idlePoll     = time.Second
	claimTimeout = 5 * time.Second
	// A worker whose matches keep failing waits longer before each claim, up to this limit, so that
	// healthier workers take the matches.
	maxFailureDelay = 10 * time.Second
	// warnAfter is the number of failed polls in a row after which the worker logs a warning.
	warnAfter = 10
)

// work takes and plays matches whenever there is a core for one.
func (w *worker) work(ctx context.Context) error {
	var matches sync.WaitGroup
	defer matches.Wait()
	t := &claimer{worker: w}
	defer t.disconnect()
	// A match's cores are free while its record is uploaded. This limits how many uploads pile up.
	inFlight := semaphore.NewWeighted(2 * int64(w.Cores))
	for {
		if inFlight.Acquire(ctx, 1) != nil || w.cores.Acquire(ctx, 1) != nil {
			return nil
		}
		id, claim, err := t.next(ctx)
		if err != nil {
			return err
		}
		matchCtx, held, release := w.hold(ctx, claim.GetAttempt())
		cores := int64(min(runner.Cores(claim.GetSpec()), w.Cores))
		if w.cores.Acquire(ctx, cores-1) != nil {
			cores = 1 // the worker is stopping, and will only give the match back
		}
		matches.Go(func() {
			defer inFlight.Release(1)
			defer release()
			end := w.play(matchCtx, id, claim, held)
			w.cores.Release(cores)
			w.reportOutcome(matchCtx, id, claim.GetAttempt(), end)
		})
	}
}

// claimer finds the next match to play.
type claimer struct {
	*worker
	location   *refereev1.Queue
	conn       *nats.Conn
	receiver   *queue.Receiver
	routeIndex int // the index of the route that was polled last; routes take turns so that none is starved
	misses     int // tries in a row at which the queue did not answer
}

// next waits until it has claimed a match, or ctx ends.
func (t *claimer) next(ctx context.Context) (uint32, *refereev1.ClaimResponse, error) {
	select {
	case <-ctx.Done():
		return 0, nil, ctx.Err()
	case <-time.After(t.failureDelay()):
	}
	polls := backoff.ExponentialBackOff{InitialInterval: firstPoll, Multiplier: 4, MaxInterval: idlePoll}
	for {
		if id, claim, err := t.poll(ctx); claim != nil || err != nil {
			return id, claim, err
		}
		select {
		case <-ctx.Done():
			return 0, nil, ctx.Err()
		case <-t.pollNow:
			polls.Reset()
		case <-time.After(polls.NextBackOff()):
		}
	}
}

// poll tries each of the worker's routes once.
func (t *claimer) poll(ctx context.Context) (uint32, *refereev1.ClaimResponse, error) {
	response := t.latestResponse()
	if response == nil {
		return 0, nil, nil
	}
	if err := t.ensureConnected(response.GetQueue()); err != nil {
		return 0, nil, err
	}
	for range response.GetRoutes() {
		t.routeIndex = (t.routeIndex + 1) % len(response.GetRoutes())
		if id, claim := t.claimFrom(ctx, response.GetRoutes()[t.routeIndex]); claim != nil {
			return id, claim, nil
		}
	}
	return 0, nil, nil
}

func (t *claimer) failureDelay() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return min(time.Duration(t.failures)*idlePoll, maxFailureDelay)
}

// ensureConnected connects to the queue, and again if a restart of the referee has moved it.
func (t *claimer) ensureConnected(location *refereev1.Queue) (err error) {
	if proto.Equal(location, t.location) {
		return nil
	}
	t.disconnect()
	t.conn, err = t.connect(location)
	if err != nil {
		return err
	}
	t.location = location
	var unknownRoutes sync.Map
	t.receiver, err = queue.NewReceiver(t.conn, location.GetStream(), func(route string) {
		if slices.Contains(t.latestResponse().GetRoutes(), route) {
			signal(t.pollNow)
		} else if _, asked := unknownRoutes.LoadOrStore(route, true); !asked {
			signal(t.beatNow) // only the referee knows whether a new route is for us
		}
	})
	return err
}

func (t *claimer) disconnect() {
	if t.conn != nil {
		t.conn.Close()
	}
}

// claimFrom takes a route's tickets until it can claim the match of one, or none is left.
func (t *claimer) claimFrom(ctx context.Context, route string) (uint32, *refereev1.ClaimResponse) {
	for {
		id, err := t.receiver.Take(ctx, route)
		if err == nil {
			t.misses = 0
		} else {
			t.misses++
			if t.misses == warnAfter {
				t.Log.Warn("the queue cannot be reached; trying on. Is its port open?",
					"port", t.location.GetPort(), "error", err)
			}
		}
		if id == 0 {
			return 0, nil
		}
		call, cancel := context.WithTimeout(ctx, claimTimeout)
		claim, err := t.client.Claim(call, &refereev1.ClaimRequest{WorkerId: t.id, MatchId: id})
		cancel()
		switch {
		case err == nil:
			return id, claim
		case status.Code(err) != codes.FailedPrecondition: // leave the tickets to workers that can claim them
			return 0, nil
		}
	}
}
