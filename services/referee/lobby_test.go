package referee_test

import (
	"context"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	agentservice "github.com/palestra-arena/palestra/services/agent"
)

// wire is a TCP proxy that delays each direction, and can be cut.
type wire struct {
	address string
	mu      sync.Mutex
	conns   []net.Conn
}

func newWire(t *testing.T, to string, delay time.Duration) *wire {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	w := &wire{address: listener.Addr().String()}
	t.Cleanup(func() { listener.Close(); w.cut() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", to)
			if err != nil {
				near.Close()
				continue
			}
			w.mu.Lock()
			w.conns = append(w.conns, near, far)
			w.mu.Unlock()
			go carry(near, far, delay)
			go carry(far, near, delay)
		}
	}()
	return w
}

func carry(from io.Reader, to io.WriteCloser, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan packet, 1000)
	defer close(inFlight)
	go func() {
		defer to.Close()
		for p := range inFlight {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data)
		}
	}()
	for {
		data := make([]byte, 32<<10)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		inFlight <- packet{data[:n], time.Now().Add(delay)}
	}
}

func (w *wire) cut() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, conn := range w.conns {
		conn.Close()
	}
	w.conns = nil
}

func builtIn(t *testing.T, name, game string) agent.Definition {
	return must(agent.Find(agentservice.BuiltIns(), name, game))(t)
}

func join(t *testing.T, server string, ticket *refereev1.Ticket, definition agent.Definition) <-chan error {
	return background(t, func(ctx context.Context) error {
		return grpcagent.Join(ctx, grpcagent.Invitation{Server: server, Ticket: ticket.GetSecret()}, definition)
	})
}

func TestOneTicketPlaysAWholeTournament(t *testing.T) {
	s := open(t)
	s.hire(1)
	begun := s.begin(roundRobin(2, "ana=join", "eva=join", "random"))
	id, greedy := begun.GetTournament().GetId(), builtIn(t, "greedy", "knights")
	reissued := must(
		s.client.ReissueTicket(t.Context(), &refereev1.ReissueTicketRequest{TournamentId: id, Name: "eva"}),
	)(t).GetTicket()
	err := <-join(t, s.Addresses.GRPC, begun.GetTickets()[1], greedy)
	if err == nil || !strings.Contains(err.Error(), "the ticket is not valid") {
		t.Errorf("a ticket that was replaced: %v", err)
	}
	for _, done := range []<-chan error{join(t, s.Addresses.GRPC, begun.GetTickets()[0], greedy), join(t, s.Addresses.GRPC, reissued, greedy)} {
		if err := <-done; err != nil {
			t.Error(err)
		}
	}
	calm := open(t)
	want := calm.standings(calm.begin(roundRobin(2, "ana=greedy", "eva=greedy", "random")).GetTournament().GetId())
	if got := s.tournament(id); !proto.Equal(got.GetStandings(), want.GetStandings()) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The agent counts its own steps, so to think twice about one would change its match.
func TestAnAgentReconnectsWithinItsClock(t *testing.T) {
	s := open(t)
	line := newWire(t, s.Addresses.GRPC, 0)
	created := create(t, s.client, walk(t, "join", 500))
	done := join(
		t,
		line.address,
		created.GetTickets()[0],
		oddAgent(builtIn(t, "astar", "belkan"), func(_ context.Context, seen *agent.Observation) {
			if seen.Turn%100 == 1 {
				line.cut()
			}
		}),
	)
	got, want := s.await(created.GetMatch().GetId()).GetResult().GetSeats()[0], s.play(walk(t, "astar", 500)).Result.GetSeats()[0]
	if err := <-done; err != nil || got.GetStatus() != "ok" ||
		got.GetMetrics()["map_percent"] != want.GetMetrics()["map_percent"] ||
		got.GetRejections() > 0 {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestAJoinedAgentsFailures(t *testing.T) {
	t.Parallel()
	s := open(t)
	random := builtIn(t, "random", "knights")
	created := create(t, s.client, knights("join", "random"))
	join(
		t,
		s.Addresses.GRPC,
		created.GetTickets()[0],
		agent.Definition{
			Games: random.Games,
			New:   func(agent.Start) (agent.Agent, error) { return nil, io.ErrNoProgress },
		},
	)
	if got := s.await(created.GetMatch().GetId()).GetResult().GetSeats()[0]; got.GetStatus() != "no_start" ||
		!strings.Contains(got.GetCause(), io.ErrNoProgress.Error()) {
		t.Errorf("an agent that says it cannot play: %v", got)
	}

	spec := knights("join", "random")
	spec.Seats[0].Clock.MoveSeconds = 2
	created = create(t, s.client, spec)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	_ = grpcagent.Join(ctx, grpcagent.Invitation{Server: s.Addresses.GRPC, Ticket: created.GetTickets()[0].GetSecret()},
		oddAgent(random, func(context.Context, *agent.Observation) { leave() }))
	if got := s.await(created.GetMatch().GetId()).GetResult().GetSeats()[0]; got.GetStatus() != "timeout" ||
		!strings.HasSuffix(got.GetCause(), "did not dial in again in time") {
		t.Errorf("an agent that never comes back: %v", got)
	}
}

// 100 steps behind 30 ms each way take 6 seconds, and the bank has 3.
func TestARemoteAgentIsNotChargedForTheNetwork(t *testing.T) {
	t.Parallel()
	const delay = 30 * time.Millisecond
	s, address, reactive := open(t), unused(t), builtIn(t, "reactive", "belkan")
	s.serveAgent(address, reactive)
	dialled, joined := walk(t, "grpc://"+newWire(t, address, delay).address, 100), walk(t, "join", 100)
	dialled.Seats[0].Access = &matchv1.Access{Token: "sesame"}

	var ids []uint32
	for _, spec := range []*matchv1.Spec{dialled, joined} {
		spec.Seats[0].Clock.BankSeconds = 3
		created := create(t, s.client, spec)
		for _, ticket := range created.GetTickets() {
			join(t, newWire(t, s.Addresses.GRPC, delay).address, ticket, reactive)
		}
		ids = append(ids, created.GetMatch().GetId())
	}
	for _, id := range ids {
		built.Eventually(t, "the match", func() bool { return s.match(id).GetResult() != nil })
		if got := s.match(id).GetResult().GetSeats()[0]; got.GetStatus() != "ok" ||
			got.GetLagSeconds() < (2*delay).Seconds() {
			t.Errorf("got %v", got)
		}
	}
}
