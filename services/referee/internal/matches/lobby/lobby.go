// Package lobby seats agents that dial in with a ticket.
package lobby

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

const (
	// expectancyPoll is how soon a guest hears that it has no more matches.
	expectancyPoll = 250 * time.Millisecond

	// A ticket that dials faster than this is made to wait.
	joinsPerSecond = 100
	joinBurst      = 100
)

// Why a guest is sent away.
var (
	errMatchOver = errors.New("the match is over")
	errReplaced  = status.Error(codes.Aborted, "another connection has come with this ticket")
	errRevoked   = status.Error(codes.Unauthenticated, "the ticket is not valid here: it may be mistyped or replaced")
)

// Schedule is what the lobby must know of the matches to come.
type Schedule interface {
	Arrived(store.Place)
	Expects(context.Context, store.Place) (bool, error)
}

// Lobby holds the latest connection of each ticket. It is safe for several goroutines.
type Lobby struct {
	now func() time.Time

	mu      sync.Mutex
	guests  map[store.Place]*guest
	paces   map[store.Place]*rate.Limiter
	arrival chan struct{} // closed and replaced whenever a guest comes
}

// New returns an empty lobby.
func New(now func() time.Time) *Lobby {
	return &Lobby{now: now, guests: map[store.Place]*guest{}, paces: map[store.Place]*rate.Limiter{}, arrival: make(chan struct{})}
}

// Service returns the gRPC service through which guests come.
func (l *Lobby) Service(keyring *access.Keyring, schedule Schedule) agentv1.LobbyServiceServer {
	return &service{lobby: l, keyring: keyring, schedule: schedule}
}

type service struct {
	agentv1.UnimplementedLobbyServiceServer
	lobby    *Lobby
	keyring  *access.Keyring
	schedule Schedule
}

func (s *service) Join(stream grpc.BidiStreamingServer[agentv1.JoinRequest, agentv1.JoinResponse]) error {
	ctx := stream.Context()
	secret, err := access.Secret(ctx)
	if err != nil {
		return err
	}
	place, err := s.keyring.FindTicket(ctx, secret)
	if errors.Is(err, store.ErrNotFound) {
		return errRevoked
	} else if err != nil {
		return err
	}
	if err := s.lobby.pace(place).Wait(ctx); err != nil {
		return err
	}

	g := newGuest(stream)
	defer s.lobby.leave(place, g)
	s.lobby.admit(place, g)
	s.schedule.Arrived(place)
	for {
		// In this order, so that a guest who is seated meanwhile still hears the end.
		if expected, err := s.schedule.Expects(ctx, place); err == nil && !expected && !g.seated.Load() {
			return status.Error(codes.OutOfRange, "the ticket has no more matches")
		}
		select {
		case <-g.stay.Done():
			return g.farewell()
		case <-time.After(expectancyPoll):
		}
	}
}

func (l *Lobby) pace(place store.Place) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.paces[place] == nil {
		l.paces[place] = rate.NewLimiter(joinsPerSecond, joinBurst)
	}
	return l.paces[place]
}

// admit prefers the newer connection, since the older may be dead without our knowing.
func (l *Lobby) admit(place store.Place, g *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if older := l.guests[place]; older != nil {
		older.dismiss(errReplaced)
	}
	l.guests[place] = g
	close(l.arrival)
	l.arrival = make(chan struct{})
}

func (l *Lobby) leave(place store.Place, g *guest) {
	g.dismiss(errMatchOver)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.guests[place] == g {
		delete(l.guests, place)
	}
}

// Revoke sends away whoever came with a place's old ticket.
func (l *Lobby) Revoke(place store.Place) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if g := l.guests[place]; g != nil {
		g.dismiss(errRevoked)
	}
}

// Present reports whether the holder of a place's ticket is waiting to play.
func (l *Lobby) Present(place store.Place) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	g := l.guests[place]
	return g != nil && g.stay.Err() == nil && !g.seated.Load()
}

// call waits for the holder of a place's ticket, and seats it.
func (l *Lobby) call(ctx context.Context, place store.Place) (*guest, error) {
	for {
		l.mu.Lock()
		g, arrival := l.guests[place], l.arrival
		l.mu.Unlock()
		if g != nil && g.stay.Err() == nil && g.seated.CompareAndSwap(false, true) {
			return g, nil
		}
		select {
		case <-arrival:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
