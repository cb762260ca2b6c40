package referee

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/queue"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/broker"
	"github.com/palestra-arena/palestra/services/worker"
)

// clusterTimeout is how long an outside cluster has to answer at the start. Later it
// may come and go.
const clusterTimeout = 10 * time.Second

// startQueue starts or reaches NATS, and then the schedule that feeds it.
func (s *Service) startQueue(ctx context.Context) error {
	name, err := s.api.Store.Name(ctx)
	if err != nil {
		return err
	}
	place := &refereev1.Queue{Stream: "PALESTRA_" + name}
	var conn *nats.Conn
	if public := s.config.Public; public != nil && public.NATS != "" {
		place.Urls = public.NATS
		if conn, err = queue.Connect(public.NATS, s.config.Log); err != nil {
			return fmt.Errorf("--nats: %w", err)
		}
	} else if conn, err = s.startBroker(place); err != nil {
		return err
	}
	s.onClose(conn.Close)
	publisher, err := queue.NewPublisher(conn, place.GetStream())
	if err != nil {
		return err
	}
	if place.GetUrls() != "" {
		wait, cancel := context.WithTimeout(ctx, clusterTimeout)
		defer cancel()
		if err := publisher.Await(wait); err != nil {
			return fmt.Errorf("--nats: %w", err)
		}
	}
	return s.startSchedule(ctx, place, publisher.Offer)
}

func (s *Service) startBroker(place *refereev1.Queue) (_ *nats.Conn, err error) {
	config := broker.Config{
		Folder:  s.folder.Queue(),
		Stream:  place.GetStream(),
		Keyring: s.api.Keyring,
		Log:     s.config.Log,
	}
	if s.config.Public != nil {
		config.Address, config.TLS = s.config.Public.Queue, s.tls
	}
	if s.broker, err = broker.Start(config); err != nil {
		return nil, err
	}
	s.onClose(s.broker.Stop)
	place.Port = uint32(s.broker.Port())
	if place.GetPort() != 0 {
		s.Addresses.Queue = s.broker.Addr().String()
	}
	return queue.Connect(
		"",
		s.config.Log,
		nats.InProcessServer(s.broker),
		nats.UserInfo(access.LocalName, s.api.Keyring.IssueLocal(access.Admin)),
	)
}

// startWorker starts the service's own worker, which goes the same way as any other.
func (s *Service) startWorker(context.Context) error {
	own := s.config.Worker
	if own == nil {
		return nil
	}
	token := s.api.Keyring.IssueLocal(access.Worker)
	conn, err := s.dialDoor(token)
	if err != nil {
		return err
	}
	config := worker.Config{
		Conn:  conn,
		Queue: worker.QueueAccess{Token: token},
		Name:  own.Name,
		Cores: own.Cores,
		Standing: append(
			[]string{worker.Lobby},
			own.Standing...),
		Abilities: own.Abilities,
		Seats:     s.config.Seats,
		Lobby:     s.joined,
		Log:       s.config.Log,
	}
	if s.broker != nil {
		config.Queue.InProcess = s.broker
	}
	if own.LobbyOnly {
		config.Standing = append(config.Standing, worker.LobbyOnly)
	}
	s.run(func(ctx context.Context) error { return worker.Run(ctx, config) })
	return nil
}

// joined returns a seat, from 0, for an agent that dials in. It returns nil if that is not waiting to play.
func (s *Service) joined(ctx context.Context, matchID uint32, seat int) (referee.Seat, error) {
	m, err := s.api.Store.Match(ctx, matchID)
	if err != nil {
		return nil, err
	}
	place, err := s.api.Schedule.Place(m, seat)
	if err != nil || !s.api.Lobby.Present(place) {
		return nil, err
	}
	return s.api.Lobby.Seat(place), nil
}
