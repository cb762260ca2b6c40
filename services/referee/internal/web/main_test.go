package web_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/browser"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/seat"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

const markup = `<img src=x onerror="alert(1)">`

var chromium browser.Browser

func TestMain(m *testing.M) {
	status := m.Run()
	chromium.Close()
	os.Exit(status)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// server is a whole referee service, with the agent "held", which makes a move for
// each value that is sent to moves, or any number once that is closed.
type server struct {
	t          *testing.T
	url, token string
	client     refereev1.RefereeServiceClient
	admin      refereev1.AdminServiceClient
	moves      chan struct{}
}

func start(t *testing.T) *server {
	s := &server{t: t, moves: make(chan struct{}, 100)}
	held := agent.Definition{Name: "held", Games: []string{agent.Knights}, New: func(agent.Start) (agent.Agent, error) {
		return agent.Func(func(ctx context.Context, obs *agent.Observation) agent.Action {
			select {
			case <-s.moves:
			case <-ctx.Done():
			}
			return agent.Action{Knights: obs.Knights.AppendMoves(nil)[0]}
		}), nil
	}}
	const anyPort = "127.0.0.1:0"
	log := slog.New(slog.DiscardHandler)
	service := must(refereeservice.Start(t.Context(), refereeservice.Config{
		Data:  t.TempDir(),
		Lease: time.Minute,
		Now:   time.Now,
		Log:   log,
		Public: &refereeservice.Public{
			Addresses: refereeservice.Addresses{GRPC: anyPort, Web: anyPort, Queue: anyPort},
		},
		Worker: &refereeservice.Worker{Name: "bench", Cores: 4, Abilities: func() []string { return nil }},
		Seats:  seat.Config{BuiltIns: append(agentservice.BuiltIns(), held), InProcess: true, Now: time.Now, Log: log},
	}))
	t.Cleanup(func() { must(0, service.Close()) })
	s.url, s.token = "http://"+service.Addresses.Web, service.FirstToken
	s.client, s.admin = refereev1.NewRefereeServiceClient(service.Admin), refereev1.NewAdminServiceClient(service.Admin)
	return s
}

func slowClock() *matchv1.Clock { return &matchv1.Clock{MoveSeconds: 600, StartupSeconds: 600} }

// queue starts a knight game between two agents, written as NAME=AGENT.
func (s *server) queue(one, two string) uint32 {
	var seats []*matchv1.Seat
	for _, spec := range []string{one, two} {
		cut := strings.LastIndex(spec, "=")
		seats = append(seats, &matchv1.Seat{Name: spec[:cut], Agent: spec[cut+1:], Clock: slowClock()})
	}
	return must(
		s.client.CreateMatch(
			s.t.Context(),
			&refereev1.CreateMatchRequest{Spec: knightstest.Spec(1, seats[0], seats[1])},
		),
	).GetMatch().
		GetId()
}

func (s *server) await(id uint32) *refereev1.Match {
	return must(remote.Follow(s.t.Context(), s.client, id, func(*refereev1.Match, referee.Record) {}))
}

func (s *server) player(name string) string {
	return must(
		s.admin.CreateToken(s.t.Context(), &refereev1.CreateTokenRequest{Name: name, Role: "player"}),
	).GetSecret()
}

// signIn returns a tab that has followed the admin's sign-in link.
func (s *server) signIn() *browser.Tab {
	tab := chromium.Tab(s.t)
	tab.Open(web.SignInLink(s.url, s.token))
	tab.Click("#sign-in.linked button")
	tab.Await("#caller")
	return tab
}

type answer struct {
	status int
	header http.Header
	body   string
}

// ask makes one request, as a GET unless it has a form, and follows no redirect.
func (s *server) ask(token, path string, form url.Values, header ...string) answer {
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(form.Encode())))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	if token != "" {
		request.AddCookie(&http.Cookie{Name: "palestra_token", Value: token})
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	must(0, err)
	defer response.Body.Close()
	return answer{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}
