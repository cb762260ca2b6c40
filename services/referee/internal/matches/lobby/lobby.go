// Package lobby seats agents that dial in with a ticket.
//
// A ticket is one entrant's. It has one connection for each seat that the entrant takes in a
// match: one for a rival, and several for a team.
package lobby

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// A ticket that dials faster than this is made to wait.
const (
	joinsPerSecond = 100
	joinBurst      = 100
)

// The reasons for which the lobby ends a connection.
var (
	errMatchOver     = errors.New("the match is over")
	errNoMoreMatches = status.Error(codes.OutOfRange, "the ticket has no more matches")
	errReplaced      = status.Error(codes.Aborted, "another connection has come with this ticket")
	errRevoked       = status.Error(codes.Unauthenticated,
		"the ticket is not valid here: it may be mistyped or replaced")
)

// Lobby holds the newest connections of each ticket. It is safe for several goroutines.
type Lobby struct {
	now func() time.Time

	mu       sync.Mutex
	entrants map[store.Place]*entrant
	changed  chan struct{} // closed and replaced whenever a seat may find a new connection
}

// entrant is the holder of a ticket.
type entrant struct {
	limiter     *rate.Limiter
	seats       int           // in each match; 0 until it first dials in
	connections []*connection // from the oldest
	// seatOf has the seat that each named process is playing. A process keeps its seat when it
	// reconnects, since it must not learn what a teammate was shown.
	seatOf map[string]*seat
}

// New returns an empty lobby.
func New(now func() time.Time) *Lobby {
	return &Lobby{now: now, entrants: map[store.Place]*entrant{}, changed: make(chan struct{})}
}

// entrant returns the holder of a place's ticket. The caller holds mu.
func (l *Lobby) entrant(place store.Place) *entrant {
	if l.entrants[place] == nil {
		l.entrants[place] = &entrant{limiter: rate.NewLimiter(joinsPerSecond, joinBurst), seatOf: map[string]*seat{}}
	}
	return l.entrants[place]
}

// notify wakes the seats that wait for a connection. The caller holds mu.
func (l *Lobby) notify() {
	close(l.changed)
	l.changed = make(chan struct{})
}

func (l *Lobby) limiter(place store.Place) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entrant(place).limiter
}

// add adds a connection, and reports whether the ticket then has one for each of its seats.
//
// An older connection may be dead without the server's knowledge, so the new one replaces that of
// the same process. If there is none and no seat is left, it replaces the oldest.
func (l *Lobby) add(place store.Place, seats int, c *connection) (complete bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entrant(place)
	e.seats = seats
	for _, older := range e.connections {
		if c.process != "" && older.process == c.process {
			older.disconnect(errReplaced)
		}
	}
	e.connections = slices.DeleteFunc(e.connections, (*connection).ended)
	if len(e.connections) == seats {
		e.connections[0].disconnect(errReplaced)
		e.connections = e.connections[1:]
	}
	e.connections = append(e.connections, c)
	l.notify()
	return len(e.connections) == seats
}

func (l *Lobby) remove(place store.Place, c *connection) {
	c.disconnect(errMatchOver)
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entrant(place)
	e.connections = slices.DeleteFunc(e.connections, (*connection).ended)
}

// Revoke ends the connections that came with a place's old ticket.
func (l *Lobby) Revoke(place store.Place) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.entrant(place).connections {
		c.disconnect(errRevoked)
	}
}

// Present reports whether the holder of a place's ticket is waiting to play in all its seats.
func (l *Lobby) Present(place store.Place) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entrant(place)
	waiting := 0
	for _, c := range e.connections {
		if c.waiting() {
			waiting++
		}
	}
	return waiting > 0 && waiting == e.seats
}

// awaitConnection waits until it can give a seat one of its ticket's connections.
func (l *Lobby) awaitConnection(ctx context.Context, s *seat) (*connection, error) {
	for {
		c, changed := l.takeConnection(s)
		if c != nil {
			return c, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// takeConnection gives a seat a waiting connection whose process plays no other seat. If there is
// none, it returns a channel that is closed when there may be.
func (l *Lobby) takeConnection(s *seat) (*connection, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entrant(s.place)
	for _, c := range e.connections {
		playing := e.seatOf[c.process]
		if !c.waiting() || (playing != nil && playing != s) {
			continue
		}
		c.seated.Store(true)
		if c.process != "" {
			e.seatOf[c.process] = s
		}
		return c, nil
	}
	return nil, l.changed
}

// release lets the processes that played a seat take another.
func (l *Lobby) release(s *seat) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.entrant(s.place).seatOf, func(_ string, playing *seat) bool { return playing == s })
	l.notify()
}
