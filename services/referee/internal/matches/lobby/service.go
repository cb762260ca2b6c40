package lobby

import (
	"context"
	"errors"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// schedulePoll is how soon an agent hears that it has no more matches.
	schedulePoll    = 250 * time.Millisecond
	maxProcessBytes = 100
)

// Schedule is what the lobby must know of the matches to come.
type Schedule interface {
	// SeatsOf returns how many seats the holder of a ticket has in each of its matches.
	SeatsOf(context.Context, store.Place) (int, error)
	// Arrived is told that the holder of a ticket has a connection for each of those seats.
	Arrived(store.Place)
	// Expects reports whether a match may still need the holder of a ticket.
	Expects(context.Context, store.Place) (bool, error)
}

// Service returns the gRPC service through which agents dial in.
func (l *Lobby) Service(keyring *access.Keyring, schedule Schedule) agentv1.LobbyServiceServer {
	return &service{lobby: l, keyring: keyring, schedule: schedule}
}

type service struct {
	agentv1.UnimplementedLobbyServiceServer
	lobby    *Lobby
	keyring  *access.Keyring
	schedule Schedule
}

func (s *service) Join(stream joinStream) error {
	ctx := stream.Context()
	place, err := s.placeOfCaller(ctx)
	if err != nil {
		return err
	}
	process := strings.Join(metadata.ValueFromIncomingContext(ctx, rpc.ProcessKey), ",")
	if len(process) > maxProcessBytes {
		return status.Errorf(codes.InvalidArgument, "%s may have %d bytes", rpc.ProcessKey, maxProcessBytes)
	}
	if err := s.lobby.limiter(place).Wait(ctx); err != nil {
		return err
	}
	seats, err := s.schedule.SeatsOf(ctx, place)
	if errors.Is(err, store.ErrNotFound) {
		return errNoMoreMatches
	}
	if err != nil {
		return err
	}

	c := newConnection(stream, process)
	defer s.lobby.remove(place, c)
	if complete := s.lobby.add(place, seats, c); complete {
		s.schedule.Arrived(place)
	}
	for {
		// The schedule is asked first, so a connection that is seated meanwhile still hears the end of its match.
		expected, err := s.schedule.Expects(ctx, place)
		if err == nil && !expected && !c.seated.Load() {
			return errNoMoreMatches
		}
		select {
		case <-c.alive.Done():
			return c.finalStatus()
		case <-time.After(schedulePoll):
		}
	}
}

// placeOfCaller returns what the ticket of a call is for.
func (s *service) placeOfCaller(ctx context.Context) (store.Place, error) {
	secret, err := access.Secret(ctx)
	if err != nil {
		return store.Place{}, err
	}
	place, err := s.keyring.FindTicket(ctx, secret)
	if errors.Is(err, store.ErrNotFound) {
		return place, errRevoked
	}
	return place, err
}
