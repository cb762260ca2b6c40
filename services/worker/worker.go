// Package worker plays a referee service's queued matches, on any machine. It keeps
// nothing that matters: it may be killed at any moment.
package worker

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strconv"
	"sync"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/queue"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// The abilities that are not runtimes.
const (
	// Sandbox is the ability to run submitted code.
	Sandbox = "sandbox"
	// Lobby is the ability to seat agents that dial in, which only a server's own
	// worker has.
	Lobby = "lobby"
	// LobbyOnly is the mark of such a worker that takes no other match.
	LobbyOnly = "lobby-only"
)

// Config is all that a worker needs.
type Config struct {
	// Conn reaches the referee, with a worker's token.
	Conn grpc.ClientConnInterface
	// Queue says how to reach the referee's queue.
	Queue QueueAccess
	Name  string
	// Cores bounds the matches at once, each counting for the cores that it uses.
	Cores int
	// Standing are the abilities that it has from the start. Abilities returns the rest,
	// which may take a while to find out; matches that need none are played meanwhile.
	Standing  []string
	Abilities func() []string
	// Seats says how to seat agents. The worker sets where their files come from.
	Seats seat.Config
	// Lobby returns the seat, from 0, of an agent that has dialled in, or nil if it
	// has not.
	Lobby func(ctx context.Context, matchID uint32, seat int) (referee.Seat, error)
	Log   *slog.Logger
}

// QueueAccess is how a worker reaches the queue that its referee names.
type QueueAccess struct {
	// Host, Token and TLS are the referee's, which hold for its own queue too.
	Host, Token string
	TLS         *tls.Config
	// InProcess is that queue, if it is in this process.
	InProcess nats.InProcessConnProvider
	// URLs, if set, are used in place of those that the referee gives for a cluster.
	URLs string
}

type worker struct {
	Config
	id     string
	client refereev1.WorkerServiceClient
	host   *seat.Host
	runner *runner.Runner
	files  *fileCache
	cores  *semaphore.Weighted

	pollNow chan struct{} // a ticket may be waiting
	beatNow chan struct{} // the next heartbeat should not wait

	mu           sync.Mutex
	abilities    []string
	lastResponse *refereev1.HeartbeatResponse // nil before the first heartbeat is answered
	leases       map[string]*lease            // by attempt
	failures     int                          // matches in a row that could not be played
}

// Run plays matches until ctx ends, or the referee refuses the worker's token. It waits
// out a referee that cannot be reached.
func Run(ctx context.Context, config Config) error {
	if config.Seats.Games == nil {
		config.Seats.Games = builtin.Catalog()
	}
	config.Standing = slices.Concat(config.Standing, []string{ability.GameProtocol})
	w := &worker{
		Config:    config,
		id:        rand.Text(),
		client:    refereev1.NewWorkerServiceClient(config.Conn),
		files:     newFileCache(maxCachedBytes),
		cores:     semaphore.NewWeighted(int64(config.Cores)),
		pollNow:   make(chan struct{}, 1),
		beatNow:   make(chan struct{}, 1),
		leases:    map[string]*lease{},
		abilities: config.Standing,
	}
	w.Seats.Bundles = w.fetchFiles
	w.Seats.SourceOnly = true // a program compiled on one machine may not run on another
	w.host = seat.NewHost(w.Seats)
	defer w.host.Close()
	w.runner = runner.New(w.host, w.Seats.Now, rand.Reader)

	parts, running := errgroup.WithContext(ctx)
	parts.Go(func() error {
		w.detectAbilities()
		return nil
	})
	parts.Go(func() error { return w.sendHeartbeats(running) })
	parts.Go(func() error { return w.work(running) })
	if err := parts.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

func (w *worker) detectAbilities() {
	abilities := w.Abilities()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.abilities = slices.Concat(w.Standing, abilities)
	signal(w.beatNow)
}

func (w *worker) connect(location *refereev1.Queue) (*nats.Conn, error) {
	access, urls := w.Queue, location.GetUrls()
	options := []nats.Option{nats.CustomInboxPrefix(queue.Inbox(w.id))}
	switch {
	case urls != "" && access.URLs != "":
		urls = access.URLs
	case urls != "": // an external cluster, at the URLs that the referee gave
	case access.InProcess != nil:
		options = append(options, nats.UserInfo(w.id, access.Token), nats.InProcessServer(access.InProcess))
	default:
		urls = "nats://" + net.JoinHostPort(access.Host, strconv.Itoa(int(location.GetPort())))
		options = append(options, nats.UserInfo(w.id, access.Token))
		if access.TLS != nil {
			options = append(options, nats.Secure(access.TLS))
		}
	}
	conn, err := queue.Connect(urls, w.Log, options...)
	if err != nil {
		return nil, fmt.Errorf("connect to the queue: %w", err)
	}
	return conn, nil
}

// signal wakes whoever waits on a channel of capacity one.
func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
