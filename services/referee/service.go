// Package referee is the referee service. It keeps matches and tournaments in a data
// folder, has workers play them, and serves them over gRPC and as web pages.
package referee

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"log/slog"
	"net"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/gradequeue"
	"github.com/palestra-arena/palestra/services/referee/internal/datadir"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/api"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/broker"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/lobby"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/schedule"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Config is all that the service needs.
type Config struct {
	// Data is the folder that holds its state. It is created if need be.
	Data string
	// Public says where others reach it. Without that, it is only for this process
	// and for commands on this machine that name the same folder.
	Public *Public
	// Worker, if set, is the service's own.
	Worker *Worker
	// Seats says how to check a seat, and how that worker opens one.
	Seats seat.Config
	// Lease is how long a worker may be silent before its matches go to another.
	Lease time.Duration
	Now   func() time.Time
	Log   *slog.Logger
}

// Worker describes a service's own worker, which also seats the agents that dial in.
type Worker struct {
	Name  string
	Cores int
	// LobbyOnly leaves every other match to other workers.
	LobbyOnly bool
	// Standing and Abilities are as in package worker.
	Standing  []string
	Abilities func() []string
}

// Service is a running referee service.
type Service struct {
	// Admin reaches it from this process, as an admin.
	Admin *grpc.ClientConn
	// Addresses are where a public one listens.
	Addresses Addresses
	// Pin is that of its certificate, if it made that itself.
	Pin string
	// FirstToken is the first admin token, if a public one has only now made it.
	FirstToken string

	config     Config
	folder     datadir.Folder
	tls        *tls.Config // of its public listeners; nil for plain text
	api        *api.API
	door       net.Listener // on loopback, in plain text, for this machine's own calls
	metrics    *metrics
	gradeQueue *gradequeue.Queue
	courses    coursev1.CourseServiceServer
	broker     *broker.Broker // nil with an outside cluster

	parts    *errgroup.Group
	ended    <-chan struct{} // closed when a part fails
	cleanups []func()
}

// ErrInUse is returned for a data folder that another process has open.
var ErrInUse = datadir.ErrInUse

// Start starts the service, which then runs until Close. It picks up whatever was left
// unfinished in its folder. The context bounds only the start.
func Start(ctx context.Context, config Config) (*Service, error) {
	if config.Seats.Games == nil {
		config.Seats.Games = builtin.Catalog()
	}
	s := &Service{config: config, folder: datadir.Folder(config.Data)}
	s.api = &api.API{Games: config.Seats.Games, Lobby: lobby.New(config.Now), Log: config.Log}
	parts, failed := errgroup.WithContext(context.Background())
	s.parts, s.ended = parts, failed.Done()
	for _, step := range []func(context.Context) error{
		s.openFolder, s.secure, s.startQueue, s.openCourses, s.openDoor, s.openToPublic, s.startWorker, s.startGrading,
	} {
		if err := step(ctx); err != nil {
			_ = s.Close() // the first error is the cause
			return nil, err
		}
	}
	return s, nil
}

// Failed is closed if the service cannot go on. Close then says why.
func (s *Service) Failed() <-chan struct{} { return s.ended }

// Close stops the service's parts, from the last that was started. Matches in progress
// are played again after the next start.
func (s *Service) Close() error {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	return s.parts.Wait()
}

func (s *Service) onClose(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

// run runs a part of the service until its turn comes in Close.
func (s *Service) run(part func(context.Context) error) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	s.parts.Go(func() error {
		defer close(done)
		return part(ctx)
	})
	s.onClose(func() {
		cancel()
		<-done
	})
}

func (s *Service) openFolder(ctx context.Context) error {
	unlock, err := s.folder.Lock()
	if err != nil {
		return err
	}
	s.onClose(unlock)
	if s.api.Store, err = store.Open(ctx, s.folder.Database(), s.config.Seats.Games, s.config.Now); err != nil {
		return err
	}
	s.onClose(func() { s.api.Store.Close() })
	s.api.Keyring, err = access.NewKeyring(ctx, s.api.Store, rand.Text)
	return err
}

// startSchedule queues all that the store has left to play, through offer.
func (s *Service) startSchedule(
	ctx context.Context,
	queue *refereev1.Queue,
	offer func(context.Context, string, uint32) error,
) (err error) {
	s.api.Queue = queue
	s.api.Dispatcher = dispatch.New(dispatch.Config{
		Offer: offer,
		Park:  s.api.Store.Park,
		Lease: s.config.Lease,
		NewID: rand.Text,
		Now:   s.config.Now,
		Log:   s.config.Log,
	})
	s.api.Schedule, err = schedule.New(ctx, schedule.Config{
		Games: s.config.Seats.Games, Store: s.api.Store, Dispatcher: s.api.Dispatcher,
		CheckSeat: seat.NewHost(s.config.Seats).CheckFor, Present: s.api.Lobby.Present, Log: s.config.Log,
	})
	if err != nil {
		return err
	}
	s.run(func(ctx context.Context) error { s.api.Dispatcher.Run(ctx); return nil })
	s.run(func(ctx context.Context) error { s.api.Schedule.Run(ctx); return nil })
	return nil
}
