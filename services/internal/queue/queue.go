// Package queue carries tickets from a referee to its workers, over NATS JetStream. A
// ticket is only a match's id, and may be lost or come twice: the referee offers a
// match until a worker has claimed it, and lets only one do so.
package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// callTimeout is short, because while a cluster elects a leader a retry is faster than waiting.
	callTimeout = 2 * time.Second
	// retryInterval is the pause between attempts to create the stream.
	retryInterval = 100 * time.Millisecond
	// maxTicketAge is the age at which a ticket that no worker has taken is deleted.
	maxTicketAge = time.Minute
	replicas     = 3
	// maxStreamBytes holds tens of thousands of tickets, and no more are offered than
	// workers can start. Some NATS accounts refuse a stream that states no size.
	maxStreamBytes = 4 << 20
)

// ticketSubject returns the subject of one match, which holds at most one ticket.
func ticketSubject(stream, route, id string) string { return stream + ".ticket." + route + "." + id }

// announceSubject returns the subject on which new tickets are announced to idle workers.
func announceSubject(stream string) string { return stream + ".bell" }

// Connect connects to NATS, and keeps trying whenever it cannot.
func Connect(urls string, log *slog.Logger, options ...nats.Option) (*nats.Conn, error) {
	return nats.Connect(urls, append([]nats.Option{
		nats.Name("palestra"),
		nats.RetryOnFailedConnect(true),
		nats.MaxReconnects(-1),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectJitter(100*time.Millisecond, 100*time.Millisecond),
		nats.PingInterval(2 * time.Second),
		nats.MaxPingsOutstanding(3),
		// Without a handler, a refused permission looks like a timeout.
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("queue", "error", err) }),
	}, options...)...)
}

// Publisher is the referee's end of the queue. It is not safe for concurrent use.
type Publisher struct {
	conn   *nats.Conn
	js     jetstream.JetStream
	stream string
	ready  map[string]bool // the routes that are known to have a consumer
	stale  atomic.Bool     // the server may have lost them
}

// NewPublisher returns the publisher of a stream, which it creates when needed.
func NewPublisher(conn *nats.Conn, stream string) (*Publisher, error) {
	js, err := jetstream.New(conn)
	p := &Publisher{conn: conn, js: js, stream: stream, ready: map[string]bool{}}
	conn.SetReconnectHandler(func(*nats.Conn) { p.stale.Store(true) })
	return p, err
}

// Await waits until the stream exists, or ctx ends. It returns at once if NATS refuses
// the stream, since no ticket could ever be offered.
func (p *Publisher) Await(ctx context.Context) error {
	var lastErr error
	attempt := func() (struct{}, error) {
		call, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		lastErr = p.ensureStream(call)
		if permanentRefusal(lastErr) != nil {
			return struct{}{}, backoff.Permanent(lastErr)
		}
		return struct{}{}, lastErr
	}
	_, err := backoff.Retry(ctx, attempt,
		backoff.WithBackOff(backoff.NewConstantBackOff(retryInterval)), backoff.WithMaxElapsedTime(0))
	if err == nil {
		return nil
	}
	if refusal := permanentRefusal(lastErr); refusal != nil {
		return fmt.Errorf("NATS refuses the queue (%s): its account must allow a stream of %d MiB in memory",
			refusal.Description, maxStreamBytes>>20)
	}
	return fmt.Errorf("no NATS with JetStream answers: %w", cmp.Or(p.conn.LastError(), lastErr))
}

// permanentRefusal returns the JetStream error within err if retrying cannot fix it, or else nil.
func permanentRefusal(err error) *jetstream.APIError {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	if !ok || refusal.Code == http.StatusServiceUnavailable {
		return nil
	}
	return refusal
}

// Offer puts a ticket on a route, in place of any that the match has there, and announces it to
// idle workers.
func (p *Publisher) Offer(ctx context.Context, route string, id uint32) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if p.stale.Swap(false) {
		clear(p.ready)
	}
	err := p.ensureConsumer(ctx, route)
	if err == nil {
		text := strconv.FormatUint(uint64(id), 10)
		_, err = p.js.Publish(ctx, ticketSubject(p.stream, route, text), []byte(text))
	}
	if err != nil {
		p.stale.Store(true)
		return err
	}
	return p.conn.Publish(announceSubject(p.stream), []byte(route))
}

func (p *Publisher) ensureConsumer(ctx context.Context, route string) error {
	if p.ready[route] {
		return nil
	}
	if err := p.ensureStream(ctx); err != nil {
		return fmt.Errorf("create the stream: %w", err)
	}
	_, err := p.js.CreateOrUpdateConsumer(ctx, p.stream, jetstream.ConsumerConfig{
		Durable: route, FilterSubject: ticketSubject(p.stream, route, "*"),
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: 5 * time.Second, MaxAckPending: -1, MemoryStorage: true,
	})
	p.ready[route] = err == nil
	return err
}

func (p *Publisher) ensureStream(ctx context.Context) error {
	_, err := p.js.Stream(ctx, p.stream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return p.createStream(ctx)
	}
	return err
}

// createStream keeps tickets in memory: the database is what survives a crash, and so
// the queue works on a full disk. It asks for replicas where the cluster has room.
func (p *Publisher) createStream(ctx context.Context) (err error) {
	for _, copies := range []int{replicas, 1} {
		_, err = p.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: p.stream, Subjects: []string{ticketSubject(p.stream, "*", "*")},
			Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
			MaxMsgsPerSubject: 1, MaxBytes: maxStreamBytes, MaxAge: maxTicketAge, Replicas: copies,
		})
		if _, refused := errors.AsType[*jetstream.APIError](err); !refused {
			break
		}
	}
	return err
}
