package runner_test

import (
	"crypto/rand"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newRunner(t testing.TB, config seat.Config) *runner.Runner {
	config.Games = builtin.Catalog()
	config.BuiltIns, config.Now, config.Log = agentservice.BuiltIns(), time.Now, slog.New(slog.DiscardHandler)
	host := seat.NewHost(config)
	t.Cleanup(host.Close)
	return runner.New(host, time.Now, rand.Reader)
}

func seated(agent string, moveSeconds float64) *matchv1.Seat {
	return &matchv1.Seat{
		Name:  "agent",
		Agent: agent,
		Clock: &matchv1.Clock{MoveSeconds: moveSeconds, StartupSeconds: 60},
	}
}

func serve(t testing.TB, address string, agents agentv1.AgentServiceServer) string {
	listener, err := rpc.Listen(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(rpc.ServerOptions()...)
	agentv1.RegisterAgentServiceServer(server, agents)
	go server.Serve(listener) //nolint:errcheck // it ends with Stop
	t.Cleanup(server.Stop)
	return rpc.Address(listener)
}

type playStream = grpc.BidiStreamingServer[agentv1.PlayRequest, agentv1.PlayResponse]

// wayward is one agent service for all matches. An agent with a script plays well until
// its second turn, and then follows that.
type wayward struct {
	agentv1.UnimplementedAgentServiceServer
	scripts map[string]func(stream playStream, good *agentv1.PlayResponse) error
}

func (w wayward) Play(stream playStream) error {
	session, name := grpcagent.NewSession(time.Now, agentservice.BuiltIns()...), ""
	for {
		request, err := stream.Recv()
		if err != nil {
			return nil
		}
		if start := request.GetMessage().GetStart(); start != nil {
			name, start.Agent = start.GetAgent(), "random"
		}
		answer, err := session.Answer(stream.Context(), request.GetMessage())
		good := &agentv1.PlayResponse{Message: answer}
		switch script := w.scripts[name]; {
		case err != nil, answer == nil:
		case name == "never-starts":
		case script != nil && request.GetMessage().GetObservation().GetTurn() == 2:
			err = script(stream, good)
		default:
			err = stream.Send(good)
		}
		if err != nil {
			return err
		}
	}
}

func altered(good *agentv1.PlayResponse, change func(*agentv1.Action)) *agentv1.PlayResponse {
	bad := proto.CloneOf(good)
	change(bad.GetMessage().GetAction())
	return bad
}

func repeat(stream playStream, response *agentv1.PlayResponse) (err error) {
	for range 20_000 {
		if err = stream.Send(response); err != nil {
			break
		}
	}
	return err
}

// All these matches run at once, over one connection, beside one that must not notice.
func TestWaywardAgentsOverGRPC(t *testing.T) {
	cases := map[string]struct {
		script        func(playStream, *agentv1.PlayResponse) error
		status, cause string
		rejections    uint32
	}{
		"good":         {status: "ok"},
		"never-starts": {status: "no_start", cause: "it did not say ready within the start-up time of 2s"},
		"never-answers": {
			script: func(playStream, *agentv1.PlayResponse) error { return nil },
			status: "timeout", cause: "on turn 2, no action came within the move time of 2s",
		},
		"answers-late": {
			script: func(s playStream, good *agentv1.PlayResponse) error {
				if last, _ := s.Recv(); last.GetMessage().GetEnd().GetStatus() != referee.StatusTimeout {
					t.Errorf("the late agent was told %v", last)
				}
				return s.Send(good)
			},
			status: "timeout", cause: "on turn 2, no action came",
		},
		"answers-twice": {
			script: func(s playStream, good *agentv1.PlayResponse) error { _ = s.Send(good); return s.Send(good) },
			status: "ok",
		},
		"old-turn": {
			script: func(s playStream, good *agentv1.PlayResponse) error {
				_ = s.Send(altered(good, func(a *agentv1.Action) { a.Turn = 1 }))
				return s.Send(good)
			},
			status: "ok",
		},
		"other-game": {
			script: func(s playStream, good *agentv1.PlayResponse) error {
				return s.Send(
					altered(
						good,
						func(a *agentv1.Action) { a.Move = &agentv1.Action_Belkan{Belkan: &agentv1.BelkanMove{Action: "left"}} },
					),
				)
			},
			status: "ok", rejections: 1,
		},
		"unreadable": {
			script:     func(s playStream, _ *agentv1.PlayResponse) error { return s.SendMsg(wrapperspb.Bytes([]byte{0xff})) },
			status:     "ok",
			rejections: 1,
		},
		"floods": {
			script: func(s playStream, good *agentv1.PlayResponse) error {
				return repeat(s, altered(good, func(a *agentv1.Action) { a.GetKnights().Movement = 9 }))
			},
			status:     "illegal",
			cause:      "on turn 2, 100 messages were rejected; the last problem was: there is no movement 9",
			rejections: 100,
		},
		"huge": {
			script: func(s playStream, good *agentv1.PlayResponse) error {
				return s.Send(altered(good, func(a *agentv1.Action) { a.Note = strings.Repeat("x", 5<<20) }))
			},
			status: "limit", cause: "on turn 2, it sent a message over the limit of 4 MiB",
		},
		"dies": {
			script: func(playStream, *agentv1.PlayResponse) error { return status.Error(codes.Internal, "out of cheese") },
			status: "crashed",
			cause:  "on turn 2, it failed: out of cheese",
		},
	}
	service := wayward{scripts: map[string]func(playStream, *agentv1.PlayResponse) error{}}
	for name, c := range cases {
		service.scripts[name] = c.script
	}
	address, r := serve(t, "127.0.0.1:0", service), newRunner(t, seat.Config{InProcess: true})

	var matches sync.WaitGroup
	defer matches.Wait()
	for name, c := range cases {
		matches.Go(func() {
			agent := seated("grpc://"+address+"/"+name, 60)
			switch c.status {
			case referee.StatusTimeout:
				agent.Clock.MoveSeconds = 2
			case referee.StatusNoStart:
				agent.Clock.StartupSeconds = 2
			}
			record, err := r.Play(t.Context(), knightstest.Spec(1, seated("greedy", 60), agent), nil)
			if err != nil {
				t.Errorf("%s: %v", name, err)
				return
			}
			got := record.Result.GetSeats()[1]
			if got.GetStatus() != c.status || !strings.HasPrefix(got.GetCause(), c.cause) ||
				got.GetRejections() != c.rejections {
				t.Errorf("%s: got %v, want %s (%s) with %d rejections", name, got, c.status, c.cause, c.rejections)
			}
		})
	}
}

// An agent answers every turn blindly and reads nothing, until the referee's send blocks.
func TestAgentThatNeverReads(t *testing.T) {
	blind := wayward{scripts: map[string]func(playStream, *agentv1.PlayResponse) error{
		"blind": func(s playStream, good *agentv1.PlayResponse) (err error) {
			for turn := uint32(2); err == nil && turn <= belkan.Steps; turn++ {
				err = s.Send(altered(good, func(a *agentv1.Action) { a.Turn = turn }))
			}
			<-s.Context().Done()
			return err
		},
	}}
	terrain, err := maps.Load(maps.Default)
	if err != nil {
		t.Fatal(err)
	}
	spec := belkantest.Spec(
		1,
		belkan.Missions,
		terrain.Name,
		terrain.Rows,
		seated("grpc://"+serve(t, "127.0.0.1:0", blind)+"/blind", 1),
	)
	record, err := newRunner(t, seat.Config{}).Play(t.Context(), spec, nil)
	if err != nil || record.Result.GetSeats()[0].GetStatus() != referee.StatusTimeout {
		t.Fatalf("got %v and %v, want a timeout", record, err)
	}
}

func TestServiceThatIsNotThere(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	absent := seated("grpc://"+listener.Addr().String(), 5)
	absent.Clock.StartupSeconds = 1
	record, err := newRunner(
		t,
		seat.Config{InProcess: true},
	).Play(t.Context(), knightstest.Spec(1, absent, seated("random", 60)), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := record.Result.GetSeats()[0]; got.GetStatus() != referee.StatusNoStart ||
		!strings.HasPrefix(got.GetCause(), listener.Addr().String()+" cannot be reached: ") {
		t.Errorf("got %v", got)
	}
}

func TestBuiltInsFailureIsOurs(t *testing.T) {
	r := newRunner(t, seat.Config{InProcess: true})
	record, err := r.Play(
		t.Context(),
		knightstest.Spec(1, seated("mcts:iterations=10000000", 0.001), seated("random", 60)),
		nil,
	)
	if record != nil || err == nil || !strings.HasPrefix(err.Error(), "the built-in agent mcts failed (timeout)") {
		t.Errorf("got %v and %v", record, err)
	}
}
