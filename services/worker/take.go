package worker

import (
	"context"
	"slices"
	"sync"
	"time"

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
	// A ticket may not be ready to take until a moment after its bell. So a worker that
	// finds none looks again after firstPoll, and then ever more slowly, down to idlePoll.
	firstPoll    = time.Millisecond
	idlePoll     = time.Second
	claimTimeout = 5 * time.Second
	// A worker whose matches keep failing rests for longer and longer, up to this, and
	// so leaves them to healthier ones.
	maxRest = 10 * time.Second
	// complainAfter is how many tries the queue gets before the user is told.
	complainAfter = 10
)

// work takes and plays matches whenever there is a core for one.
func (w *worker) work(ctx context.Context) error {
	var matches sync.WaitGroup
	defer matches.Wait()
	t := &taker{worker: w}
	defer t.disconnect()
	// A match's cores are free while its record is returned. This bounds such matches.
	unreturned := semaphore.NewWeighted(2 * int64(w.Cores))
	for {
		if unreturned.Acquire(ctx, 1) != nil || w.cores.Acquire(ctx, 1) != nil {
			return nil
		}
		id, claim, err := t.next(ctx)
		if err != nil {
			return err
		}
		held, h, release := w.hold(ctx, claim.GetAttempt())
		cores := int64(min(runner.Cores(claim.GetSpec()), w.Cores))
		if w.cores.Acquire(ctx, cores-1) != nil {
			cores = 1 // we are stopping, and the match is only given back
		}
		matches.Go(func() {
			defer unreturned.Release(1)
			defer release()
			end := w.play(held, id, claim, h)
			w.cores.Release(cores)
			w.settle(held, id, claim.GetAttempt(), end)
		})
	}
}

// taker finds the next match to play.
type taker struct {
	*worker
	place    *refereev1.Queue
	conn     *nats.Conn
	receiver *queue.Receiver
	turn     int // the route to try first, so that none is starved
	misses   int // tries in a row at which the queue did not answer
}

// next waits until it has claimed a match, or ctx ends.
func (t *taker) next(ctx context.Context) (uint32, *refereev1.ClaimResponse, error) {
	select {
	case <-ctx.Done():
		return 0, nil, ctx.Err()
	case <-time.After(t.rest()):
	}
	for pause := firstPoll; ; {
		if id, claim, err := t.look(ctx); claim != nil || err != nil {
			return id, claim, err
		}
		select {
		case <-ctx.Done():
			return 0, nil, ctx.Err()
		case <-t.bell:
			pause = firstPoll
		case <-time.After(pause):
			pause = min(4*pause, idlePoll)
		}
	}
}

// look tries each of the worker's routes once.
func (t *taker) look(ctx context.Context) (uint32, *refereev1.ClaimResponse, error) {
	news := t.latest()
	if news == nil {
		return 0, nil, nil
	}
	if err := t.reach(news.GetQueue()); err != nil {
		return 0, nil, err
	}
	for range news.GetRoutes() {
		t.turn = (t.turn + 1) % len(news.GetRoutes())
		if id, claim := t.claimFrom(ctx, news.GetRoutes()[t.turn]); claim != nil {
			return id, claim, nil
		}
	}
	return 0, nil, nil
}

func (t *taker) rest() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return min(time.Duration(t.failures)*idlePoll, maxRest)
}

// reach connects to the queue, and again if a restart of the referee has moved it.
func (t *taker) reach(place *refereev1.Queue) (err error) {
	if proto.Equal(place, t.place) {
		return nil
	}
	t.disconnect()
	if t.conn, err = t.connect(place); err != nil {
		return err
	}
	t.place = place
	var unfamiliar sync.Map
	t.receiver, err = queue.NewReceiver(t.conn, place.GetStream(), func(route string) {
		if slices.Contains(t.latest().GetRoutes(), route) {
			signal(t.bell)
		} else if _, asked := unfamiliar.LoadOrStore(route, true); !asked {
			signal(t.nudge) // only the referee knows whether a new route is for us
		}
	})
	return err
}

func (t *taker) disconnect() {
	if t.conn != nil {
		t.conn.Close()
	}
}

// claimFrom takes a route's tickets until one is good, or none is left.
func (t *taker) claimFrom(ctx context.Context, route string) (uint32, *refereev1.ClaimResponse) {
	for {
		id, err := t.receiver.Take(ctx, route)
		if err == nil {
			t.misses = 0
		} else if t.misses++; t.misses == complainAfter {
			t.Log.Warn("the queue cannot be reached; trying on. Is its port open?", "port", t.place.GetPort(), "error", err)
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
