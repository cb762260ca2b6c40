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

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// callTimeout is short, since a call to a cluster that is choosing a leader is
	// better made again than waited for.
	callTimeout = 2 * time.Second
	// ticketLife clears away tickets that no worker takes.
	ticketLife = time.Minute
	replicas   = 3
	// maxStreamBytes holds tens of thousands of tickets, and no more are offered than
	// workers can start. Some NATS accounts refuse a stream that states no size.
	maxStreamBytes = 4 << 20
)

// A stream's subjects. Each match has its own, which holds one ticket at most.
func ticketSubject(stream, route, id string) string { return stream + ".ticket." + route + "." + id }
func bellSubject(stream string) string              { return stream + ".bell" }

// Connect connects to NATS, and keeps trying whenever it cannot.
func Connect(urls string, log *slog.Logger, options ...nats.Option) (*nats.Conn, error) {
	return nats.Connect(urls, append([]nats.Option{
		nats.Name("palestra"), nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(250 * time.Millisecond), nats.ReconnectJitter(100*time.Millisecond, 100*time.Millisecond),
		nats.PingInterval(2 * time.Second), nats.MaxPingsOutstanding(3),
		// Without a handler, a refused permission looks like a timeout.
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("queue", "error", err) }),
	}, options...)...)
}

// Publisher is the referee's end. It is for one goroutine.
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
	for {
		call, cancel := context.WithTimeout(ctx, callTimeout)
		err := p.ensureStream(call)
		cancel()
		if err == nil {
			return nil
		}
		refusal, refused := errors.AsType[*jetstream.APIError](err)
		if refused && refusal.Code != http.StatusServiceUnavailable {
			return fmt.Errorf("NATS refuses the queue (%s): its account must allow a stream of %d MiB in memory",
				refusal.Description, maxStreamBytes>>20)
		}
		if ctx.Err() != nil {
			return fmt.Errorf("no NATS with JetStream answers: %w", cmp.Or(p.conn.LastError(), err))
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// Offer puts a ticket on a route, in place of any that the match has there, and rings
// the bell for idle workers.
func (p *Publisher) Offer(ctx context.Context, route string, id uint32) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if p.stale.Swap(false) {
		clear(p.ready)
	}
	err := p.prepare(ctx, route)
	if err == nil {
		text := strconv.FormatUint(uint64(id), 10)
		_, err = p.js.Publish(ctx, ticketSubject(p.stream, route, text), []byte(text))
	}
	if err != nil {
		p.stale.Store(true)
		return err
	}
	return p.conn.Publish(bellSubject(p.stream), []byte(route))
}

func (p *Publisher) prepare(ctx context.Context, route string) error {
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
			MaxMsgsPerSubject: 1, MaxBytes: maxStreamBytes, MaxAge: ticketLife, Replicas: copies,
		})
		if _, refused := errors.AsType[*jetstream.APIError](err); !refused {
			break
		}
	}
	return err
}
