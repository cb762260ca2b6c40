package referee_test

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/seat"
	service "github.com/palestra-arena/palestra/services/referee"
	"github.com/palestra-arena/palestra/services/worker"
)

// site is a real service, in this process, with its SQLite, NATS and listeners.
type site struct {
	*service.Service
	t      *testing.T
	config service.Config
	client refereev1.RefereeServiceClient // an admin's
	stop   func()
}

func none() []string { return nil }

func newConfig(data string) service.Config {
	const anyPort = "127.0.0.1:0"
	log := slog.New(slog.DiscardHandler)
	return service.Config{
		Data:   data,
		Lease:  time.Minute,
		Now:    time.Now,
		Log:    log,
		Public: &service.Public{Addresses: service.Addresses{GRPC: anyPort, Web: anyPort, Queue: anyPort}},
		Worker: &service.Worker{Name: "server", Cores: 2, Abilities: none},
		Seats: seat.Config{
			Games:     builtin.Catalog(),
			BuiltIns:  agentservice.BuiltIns(),
			InProcess: true,
			Now:       time.Now,
			Log:       log,
		},
	}
}

func open(t *testing.T, changes ...func(*service.Config)) *site {
	t.Helper()
	s := &site{t: t, config: newConfig(t.TempDir())}
	for _, change := range changes {
		change(&s.config)
	}
	s.Service = must(service.Start(t.Context(), s.config))(t)
	s.client = refereev1.NewRefereeServiceClient(s.Admin)
	s.stop = sync.OnceFunc(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.stop)
	return s
}

func noWorker(config *service.Config) { config.Worker = nil }

// must takes a call's two results, and then the test to fail if there is an error.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func refused(t *testing.T, what string, want codes.Code, err error) {
	t.Helper()
	if status.Code(err) != want {
		t.Errorf("%s: got %v, want %v", what, err, want)
	}
}

func second[T any](_ T, err error) error { return err }

func (s *site) token(name, role string) string {
	return must(
		refereev1.NewAdminServiceClient(s.Admin).
			CreateToken(s.t.Context(), &refereev1.CreateTokenRequest{Name: name, Role: role}),
	)(s.t).GetSecret()
}

// dial reaches the public listener.
func (s *site) dial(token string) *grpc.ClientConn {
	conn := must(rpc.DialReferee(s.Addresses.GRPC, trust.Client{Pin: s.Pin}, token))(s.t)
	s.t.Cleanup(func() { conn.Close() })
	return conn
}

func (s *site) player(name string) refereev1.RefereeServiceClient {
	return refereev1.NewRefereeServiceClient(s.dial(s.token(name, "player")))
}

// hire runs another worker, called "lab", which comes in as one from outside does.
func (s *site) hire(cores int) <-chan error {
	token := s.token("lab", "worker")
	config := worker.Config{
		Conn:      s.dial(token),
		Name:      "lab",
		Cores:     cores,
		Abilities: none,
		Seats:     s.config.Seats,
		Log:       s.config.Log,
		Queue: worker.QueueAccess{
			Host:  "127.0.0.1",
			Token: token,
			TLS:   must(trust.Client{Pin: s.Pin}.TLS(s.Addresses.GRPC))(s.t),
		},
	}
	return background(s.t, func(ctx context.Context) error { return worker.Run(ctx, config) })
}

// background runs something until it ends or the test does.
func background(t *testing.T, run func(context.Context) error) <-chan error {
	result, done := make(chan error, 1), make(chan struct{})
	go func() {
		defer close(done)
		result <- run(t.Context())
	}()
	t.Cleanup(func() { <-done })
	return result
}

func clock() *matchv1.Clock {
	return &matchv1.Clock{MoveSeconds: 10, BankSeconds: 300, StartupSeconds: 60}
}

func seated(spec string) *matchv1.Seat {
	name, address := seat.SplitName(spec)
	return &matchv1.Seat{Name: name, Agent: address, Clock: clock()}
}

func knights(one, two string) *matchv1.Spec { return knightstest.Spec(1, seated(one), seated(two)) }

func walk(t *testing.T, agent string, steps uint32) *matchv1.Spec {
	terrain := must(maps.Load(maps.Default))(t)
	spec := belkantest.Spec(1, belkan.Missions, terrain.Name, terrain.Rows, seated(agent))
	spec.GetBelkan().Steps = steps
	return spec
}

func create(t *testing.T, client refereev1.RefereeServiceClient, spec *matchv1.Spec) *refereev1.CreateMatchResponse {
	t.Helper()
	return must(client.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: spec}))(t)
}

// await returns a match once it is finished, parked or cancelled.
func (s *site) await(id uint32) *refereev1.Match {
	s.t.Helper()
	return must(remote.Follow(s.t.Context(), s.client, id, func(*refereev1.Match, referee.Record) {}))(s.t)
}

func (s *site) match(id uint32) *refereev1.Match {
	return must(s.client.GetMatch(s.t.Context(), &refereev1.GetMatchRequest{Id: id}))(s.t).GetMatch()
}

func (s *site) play(spec *matchv1.Spec) *referee.Record {
	s.t.Helper()
	return must((&remote.Player{Client: s.client, NewID: rand.Text}).Play(s.t.Context(), spec, nil))(s.t)
}

func roundRobin(gamesEach uint32, agents ...string) *refereev1.TournamentDefinition {
	d := &refereev1.TournamentDefinition{
		Name:        "cup",
		Game:        "knights",
		Format:      "round-robin",
		Games:       gamesEach,
		Seed:        1,
		Clock:       clock(),
		WaitSeconds: 600,
	}
	for _, spec := range agents {
		name, address := seat.SplitName(spec)
		d.Entrants = append(d.Entrants, &refereev1.Entrant{Name: name, Agent: address})
	}
	return d
}

func (s *site) begin(d *refereev1.TournamentDefinition) *refereev1.CreateTournamentResponse {
	s.t.Helper()
	return must(s.client.CreateTournament(s.t.Context(), &refereev1.CreateTournamentRequest{Definition: d}))(s.t)
}

// standings returns a tournament once it is no longer running.
func (s *site) standings(id uint32) *refereev1.Tournament {
	s.t.Helper()
	return must(remote.FollowTournament(s.t.Context(), s.client, id, func(*refereev1.Tournament) {}))(s.t)
}

func (s *site) tournament(id uint32) *refereev1.Tournament {
	return must(s.client.GetTournament(s.t.Context(), &refereev1.GetTournamentRequest{Id: id}))(s.t).GetTournament()
}

func standing(t *refereev1.Tournament, name string) *refereev1.Standing {
	for _, row := range t.GetStandings().GetStandings() {
		if row.GetAgent() == name {
			return row
		}
	}
	return nil
}
