package referee_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/trust"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	service "github.com/palestra-arena/palestra/services/referee"
)

// methods returns every method that the server says it has.
func methods(t *testing.T, conn *grpc.ClientConn) (names []string) {
	mirror := must(reflection.NewServerReflectionClient(conn).ServerReflectionInfo(t.Context()))(t)
	_ = mirror.Send(
		&reflection.ServerReflectionRequest{MessageRequest: &reflection.ServerReflectionRequest_ListServices{}},
	)
	for _, listed := range must(mirror.Recv())(t).GetListServicesResponse().GetService() {
		descriptor := must(protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(listed.GetName())))(t)
		all := descriptor.(protoreflect.ServiceDescriptor).Methods()
		for i := range all.Len() {
			names = append(names, fmt.Sprintf("/%s/%s", listed.GetName(), all.Get(i).Name()))
		}
	}
	return names
}

// knock calls any method with an empty request.
func knock(t *testing.T, conn *grpc.ClientConn, method string) codes.Code {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stream := must(conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, method))(t)
	_ = stream.SendMsg(&emptypb.Empty{})
	_ = stream.CloseSend()
	return status.Code(stream.RecvMsg(&emptypb.Empty{}))
}

// meantFor is the rule, written apart from the policy: a method that nobody has thought
// about is for admins alone.
func meantFor(method string) []string {
	name := method[strings.LastIndex(method, "/")+1:]
	switch {
	case strings.Contains(method, ".LobbyService/"): // it takes a ticket, and no token
		return nil
	case name == "GetCaller":
		return []string{"admin", "worker", "player", "staff", "student"}
	case strings.HasPrefix(method, "/grpc."):
		return []string{"admin", "worker", "player"}
	case name == "Submit":
		return []string{"student"}
	case slices.Contains([]string{
		"ListCourses", "GetCourse", "GetHandout", "ListSubmissions", "WatchSubmission", "GetFiles", "GetReplay", "GetLeaderboard",
		"GetStatement", "GetAttachment", "GetStarter",
	}, name):
		return []string{"admin", "staff", "student"}
	case slices.Contains([]string{
		"ImportRoster", "ListMembers", "IssueTokens", "RevokeTokens", "PublishAssignment", "ExtendDeadline", "OverrideMark", "StartRegrade",
		"FinishRegrade", "ReleaseResults", "GetMarks", "ExportGradebook", "GetQueue", "RetryGrading", "DropGrading", "ListActions",
		"ChangeTeams", "DeleteAssignment",
	}, name):
		return []string{"admin", "staff"}
	case strings.Contains(method, ".WorkerService/"):
		return []string{"worker"}
	case strings.Contains(method, ".RefereeService/") && slices.Contains([]string{
		"UploadFiles", "CreateMatch", "GetMatch", "ListMatches", "WatchMatch", "GetRecord", "CancelMatch",
		"GetTournament", "ListTournaments", "WatchTournament",
	}, name):
		return []string{"admin", "player"}
	}
	return []string{"admin"}
}

func TestEveryRPCIsRefusedWithoutTheRightRole(t *testing.T) {
	s := open(t, noWorker)
	conns := map[string]*grpc.ClientConn{
		"nobody":      s.dial(""),
		"a stranger":  s.dial("pal_WRONG"),
		"the revoked": s.dial(s.token("gone", "admin")),
	}
	must(
		refereev1.NewAdminServiceClient(s.Admin).RevokeToken(t.Context(), &refereev1.RevokeTokenRequest{Name: "gone"}),
	)(t)
	for _, role := range []string{"admin", "worker", "player"} {
		conns[role] = s.dial(s.token("a "+role, role))
	}
	courses := coursev1.NewCourseServiceClient(s.Admin)
	must(
		courses.CreateCourse(
			t.Context(),
			&coursev1.CreateCourseRequest{Course: &coursev1.Course{Name: "ai", Zone: "UTC"}},
		),
	)(t)
	must(
		courses.ImportRoster(
			t.Context(),
			&coursev1.ImportRosterRequest{Course: "ai", File: []byte("name,email\nOne,s1@example.edu\n")},
		),
	)(t)
	conns["student"] = s.dial(
		must(courses.IssueTokens(t.Context(), &coursev1.IssueTokensRequest{Course: "ai"}))(t).GetCredentials()[0].GetSecret(),
	)
	conns["staff"] = s.dial(
		must(
			courses.AddStaff(t.Context(), &coursev1.AddStaffRequest{Course: "ai", Name: "assistant"}),
		)(t).GetCredential().
			GetSecret(),
	)

	all := methods(t, conns["admin"])
	if len(all) < 30 {
		t.Fatalf("only %v were found", all)
	}
	for _, method := range all {
		for who, conn := range conns {
			code := knock(t, conn, method)
			allowed := slices.Contains(meantFor(method), who) || method == "/grpc.health.v1.Health/Check"
			if turnedAway := code == codes.Unauthenticated || code == codes.PermissionDenied; turnedAway == allowed {
				t.Errorf("%s, called by %s: %v", method, who, code)
			}
		}
	}
}

func TestTokensAreShownOnceAndStoredHashed(t *testing.T) {
	s := open(t, noWorker)
	secrets := []string{
		s.FirstToken,
		s.token("ana", "player"),
		create(t, s.client, knights("join", "random")).GetTickets()[0].GetSecret(),
	}
	if caller := must(remote.Greet(t.Context(), s.dial(s.FirstToken)))(t); caller.GetRole() != "admin" {
		t.Errorf("the first token is %v", caller)
	}
	s.stop()
	stored := must(os.ReadFile(filepath.Join(s.config.Data, "palestra.db")))(t)
	if !bytes.Contains(stored, []byte("ana")) ||
		slices.ContainsFunc(secrets, func(secret string) bool { return bytes.Contains(stored, []byte(secret)) }) {
		t.Error("the database should have a token's name, and no secret")
	}

	again := open(t, noWorker, func(c *service.Config) { c.Data = s.config.Data })
	caller := must(remote.Greet(t.Context(), again.dial(secrets[1])))(t)
	if again.FirstToken != "" || caller.GetName() != "ana" {
		t.Errorf("after a restart, the first token is %q and ana is %v", again.FirstToken, caller)
	}
}

func TestRevokingAWorkerStopsItAndItsQueue(t *testing.T) {
	s := open(t, noWorker)
	token := s.token("spy", "worker")
	queue := must(
		nats.Connect(
			s.Addresses.Queue,
			nats.UserInfo("spy", token),
			nats.NoReconnect(),
			nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
		),
	)(t)
	defer queue.Close()
	must(queue.SubscribeSync(">"))(t)
	built.Eventually(t, "a refusal to listen to everything", func() bool { return queue.LastError() != nil })
	for _, wrong := range []string{"", s.token("ana", "player"), s.FirstToken} {
		if conn, err := nats.Connect(s.Addresses.Queue, nats.UserInfo("x", wrong)); err == nil {
			conn.Close()
			t.Error("the queue took a token that is no worker's")
		}
	}

	stopped := s.hire(1)
	s.play(knights("greedy", "random"))
	for _, name := range []string{"lab", "spy"} {
		must(
			refereev1.NewAdminServiceClient(s.Admin).
				RevokeToken(t.Context(), &refereev1.RevokeTokenRequest{Name: name}),
		)(t)
	}
	refused(t, "the worker", codes.Unauthenticated, <-stopped)
	built.Eventually(t, "the queue to hang up", queue.IsClosed)
}

func TestPlayersAreRateLimited(t *testing.T) {
	s := open(t, noWorker)
	ana, eva := s.player("ana"), s.player("eva")
	var err error
	for calls := 0; err == nil && calls < 20_000; calls++ {
		_, err = ana.GetCaller(t.Context(), &refereev1.GetCallerRequest{})
	}
	refused(t, "a flood", codes.ResourceExhausted, err)
	refusal := status.Convert(err)
	if details := refusal.Details(); len(details) != 1 || details[0].(*errdetails.RetryInfo).GetRetryDelay() == nil {
		t.Errorf("the refusal has the details %v", details)
	}
	if !strings.Contains(refusal.Message(), "retry later") {
		t.Errorf("a released client would not try again after %q", refusal.Message())
	}
	must(eva.GetCaller(t.Context(), &refereev1.GetCallerRequest{}))(t)
}

func TestOtherAddressesNeedTLS(t *testing.T) {
	const here, everywhere = "127.0.0.1:1", "0.0.0.0:1"
	for _, c := range []struct {
		public service.Public
		ok     bool
	}{
		{service.Public{Addresses: service.Addresses{GRPC: here, Web: "localhost:1", Queue: "[::1]:1"}}, true},
		{service.Public{Addresses: service.Addresses{GRPC: everywhere, Web: here, Queue: here}}, false},
		{service.Public{Addresses: service.Addresses{GRPC: here, Web: ":1", Queue: here}}, false},
		{service.Public{Addresses: service.Addresses{GRPC: here, Web: here, Queue: everywhere}}, false},
		{service.Public{Addresses: service.Addresses{GRPC: everywhere}, SelfSigned: true}, true},
		{service.Public{Addresses: service.Addresses{GRPC: everywhere}, Insecure: true}, true},
		{service.Public{NATS: "tls://a.example,b.example:4222", SelfSigned: true}, false},
		{service.Public{NATS: "tls://a.example, localhost", SelfSigned: true}, true},
	} {
		if err := c.public.Check(); (err == nil) != c.ok {
			t.Errorf("%+v: %v", c.public, err)
		}
	}
}

func TestASelfSignedServerIsKnownByItsPin(t *testing.T) {
	selfSigned := func(c *service.Config) { c.Public.SelfSigned = true }
	s := open(t, noWorker, selfSigned)
	s.hire(1)
	s.play(knights("greedy", "random"))

	wrongPin := must(rpc.DialReferee(s.Addresses.GRPC, trust.Client{Pin: trust.Pin(nil)}, s.FirstToken))(t)
	defer wrongPin.Close()
	_, err := remote.Greet(t.Context(), wrongPin)
	if err == nil || !strings.Contains(err.Error(), "not the pinned one") {
		t.Errorf("with another pin: %v", err)
	}

	browser := http.Client{Transport: &http.Transport{TLSClientConfig: must(trust.Client{Pin: s.Pin}.TLS(""))(t)}}
	defer browser.CloseIdleConnections()
	for token, want := range map[string]string{"": "need a bearer token", s.FirstToken: `grpc_server_handled_total{grpc_code="OK",grpc_method="Claim"`} {
		request := must(
			http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+s.Addresses.Web+"/metrics", nil),
		)(t)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := browser.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if page := must(io.ReadAll(response.Body))(t); !strings.Contains(string(page), want) {
			t.Errorf("the metrics lack %s:\n%s", want, page)
		}
		response.Body.Close()
	}

	s.stop()
	if again := open(t, noWorker, selfSigned, func(c *service.Config) { c.Data = s.config.Data }); again.Pin != s.Pin {
		t.Errorf("the pin went from %s to %s", s.Pin, again.Pin)
	}
}
