package agent_test

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"

	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/agent"
)

// serve runs a service for one match at a time, and returns how to dial it with a token.
func serve(t *testing.T, token string) func(token string) *grpc.ClientConn {
	listener, err := rpc.Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	panicky := sdk.Definition{
		Name:  "panicky",
		Games: []string{sdk.Knights},
		New:   func(sdk.Start) (sdk.Agent, error) { panic("boo") },
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() {
		stopped <- agent.Run(ctx, agent.Config{
			Listener: listener, Token: token, MaxMatches: 1, Log: slog.New(slog.DiscardHandler),
			Agents: grpcagent.NewService(time.Now, append(agent.BuiltIns(), panicky)...),
		})
	}()
	t.Cleanup(func() {
		if stop(); <-stopped != nil {
			t.Error("it did not stop cleanly")
		}
	})
	return func(token string) *grpc.ClientConn {
		conn, err := rpc.Dial(listener.Addr().String(), nil, token)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		return conn
	}
}

// begin opens a match, which stays open, and returns the error in place of ready.
func begin(t *testing.T, conn *grpc.ClientConn, name string) error {
	stream, err := agentv1.NewAgentServiceClient(conn).Play(t.Context())
	if err != nil {
		return err
	}
	_ = stream.Send(
		&agentv1.PlayRequest{
			Message: &agentv1.RefereeMessage{
				Kind: &agentv1.RefereeMessage_Start{Start: &agentv1.Start{Game: sdk.Knights, Agent: name}},
			},
		},
	)
	_, err = stream.Recv()
	return err
}

func TestPanicEndsOnlyItsMatchAndMatchesAreBounded(t *testing.T) {
	conn := serve(t, "")("")
	if err := begin(t, conn, "panicky"); status.Convert(err).Message() != "panic: boo" {
		t.Errorf("got %v, want the panic's value and no stack", err)
	}
	if err := begin(t, conn, "greedy"); err != nil {
		t.Error(err)
	}
	if err := begin(t, conn, "greedy"); status.Code(err) != codes.ResourceExhausted {
		t.Errorf("a match past the limit got %v", err)
	}
}

func TestTokenHealthAndReflection(t *testing.T) {
	dial := serve(t, "sesame")
	for _, wrong := range []string{"", "barley"} {
		if err := begin(t, dial(wrong), "greedy"); status.Code(err) != codes.Unauthenticated {
			t.Errorf("with the token %q: %v", wrong, err)
		}
	}
	const service = "palestra.agent.v1.AgentService"
	health, err := grpc_health_v1.NewHealthClient(dial("")).
		Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: service})
	if health.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
		t.Errorf("health: %v, %v", health, err)
	}

	mirror, err := reflection.NewServerReflectionClient(dial("sesame")).ServerReflectionInfo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	_ = mirror.Send(
		&reflection.ServerReflectionRequest{MessageRequest: &reflection.ServerReflectionRequest_ListServices{}},
	)
	listed, err := mirror.Recv()
	if !slices.ContainsFunc(
		listed.GetListServicesResponse().GetService(),
		func(s *reflection.ServiceResponse) bool { return s.GetName() == service },
	) {
		t.Errorf("reflection: %v, %v", listed, err)
	}
}
