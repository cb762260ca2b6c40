package referee_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/palestra-arena/palestra/internal/rpc"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/queue/ability"
)

// readCoin returns a game of two seats, with more keys for its game.yaml. No test runs its files.
func readCoin(t *testing.T, keys string) *external.Kind {
	return must(external.ReadFS(fstest.MapFS{
		"game.yaml":       {Data: []byte("name: coin\nseats: 2\nmax_turns: 10\n" + keys)},
		"game.py":         {Data: []byte("# the rules")},
		"easy/agent.py":   {Data: []byte("# easy")},
		"expert/agent.py": {Data: []byte("# expert")},
	}, "coin"))(t)
}

const coinProgram = "main: game.py\nagents: {easy: ./easy, expert: ./expert}"

// uploadGame uploads the files of a game and of all its agents.
func uploadGame(t *testing.T, client refereev1.RefereeServiceClient, kind *external.Kind) {
	for _, files := range kind.Bundles() {
		must(remote.Upload(t.Context(), client, files.Bytes()))(t)
	}
}

func specOf(kind *external.Kind, agents ...string) *matchv1.Spec {
	spec := &matchv1.Spec{Setup: &matchv1.Spec_Custom{Custom: kind.Setup}}
	for _, agent := range agents {
		spec.Seats = append(spec.Seats, seated(agent))
	}
	return spec
}

func cupOf(kind *external.Kind, agents ...string) *refereev1.TournamentDefinition {
	cup := roundRobin(2, agents...)
	cup.Game = kind.Info().Name
	cup.Scenarios = []*matchv1.Spec{specOf(kind)}
	return cup
}

// coinService is a game of one turn, which ends in a draw.
type coinService struct {
	gamev1.UnimplementedGameServiceServer
}

func (coinService) Play(stream gamev1.GameService_PlayServer) error {
	frame := &gamev1.Frame{Text: "in-a-frame"}
	moves := []*structpb.Value{structpb.NewStringValue("heads")}
	for _, state := range []*gamev1.State{
		{ToAct: 1, View: structpb.NewStringValue("in-a-view"), LegalMoves: moves, Frame: frame},
		{Seats: []*gamev1.Standing{{Rank: 1}, {Rank: 1}}, Frame: frame},
	} {
		if _, err := stream.Recv(); err != nil {
			return err
		}
		message := &gamev1.GameMessage{Kind: &gamev1.GameMessage_State{State: state}}
		if err := stream.Send(&gamev1.PlayResponse{Message: message}); err != nil {
			return err
		}
	}
	return nil
}

// serveCoin returns the address of a coinService.
func serveCoin(t *testing.T) string {
	listener := must(rpc.Listen(t.Context(), "127.0.0.1:0"))(t)
	server := grpc.NewServer()
	gamev1.RegisterGameServiceServer(server, coinService{})
	go func() { _ = server.Serve(listener) }() // it ends when it is stopped
	t.Cleanup(server.Stop)
	return "grpc://" + listener.Addr().String()
}

func TestAWorkerOfTheFirstReleaseIsNeverOfferedAnOutsideGame(t *testing.T) {
	t.Parallel()
	// These are all the abilities that the first release has.
	abilities := []string{"cpp", "go", "java", "node", "python", "sandbox", "lobby"}
	for name, c := range map[string]struct {
		keys         string
		inTournament bool
	}{
		"a program's match":      {keys: coinProgram},
		"a service's tournament": {keys: "service: " + serveCoin(t), inTournament: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, noWorker)
			kind := readCoin(t, c.keys)
			uploadGame(t, s.client, kind)
			if c.inTournament {
				cup := cupOf(kind, "a=random", "b=random")
				cup.Games = 1 // A second match could take the one offer that a single core gets.
				s.begin(cup)
			} else {
				create(t, s.client, specOf(kind, "a=random", "b=random"))
			}
			const first = 1

			released := s.byHand("released", abilities...)
			heartbeat := &refereev1.HeartbeatRequest{WorkerId: "w", Name: "released", Cores: 1, Abilities: abilities}
			current := s.byHand("current", append(slices.Clone(abilities), ability.GameProtocol)...)
			attempt := current.claim(first).GetAttempt()
			must(current.calls.GiveUp(t.Context(), &refereev1.GiveUpRequest{Attempt: attempt}))(t)
			if routes := must(released.calls.Heartbeat(t.Context(), heartbeat))(t).GetRoutes(); len(routes) > 0 {
				t.Errorf("it is sent to the routes %q", routes)
			}
			refused(t, "its claim", codes.FailedPrecondition, second(released.tryClaim(first)))
			current.claim(first)
			released.claim(create(t, s.client, knights("greedy", "random")).GetMatch().GetId())
		})
	}
}

func TestAWorkerGetsTheFilesOfItsGameWhichPruningKeeps(t *testing.T) {
	t.Parallel()
	s := open(t, noWorker)
	kind := readCoin(t, coinProgram)
	uploadGame(t, s.client, kind)
	id := create(t, s.client, specOf(kind, "easy", "random")).GetMatch().GetId()
	prune := &refereev1.PruneRequest{BeforeTime: timestamppb.New(time.Now().Add(time.Hour))}
	removed := must(refereev1.NewAdminServiceClient(s.Admin).Prune(t.Context(), prune))(t)
	if removed.GetUploads() != 1 {
		t.Errorf("only the agent with no seat should go, and pruning removed %v", removed)
	}

	w := s.byHand("lab", "python", ability.Sandbox, ability.GameProtocol)
	attempt := w.claim(id).GetAttempt()
	fetch := func(files *bundle.Bundle) ([]byte, error) {
		request := &refereev1.FetchFilesRequest{Attempt: attempt, Sha256: files.Sum()}
		return rpc.Gather(bundle.MaxBytes, must(w.calls.FetchFiles(t.Context(), request))(t).Recv)
	}
	for _, files := range []*bundle.Bundle{kind.Files, kind.AgentFiles["easy"]} {
		if !slices.Equal(must(fetch(files))(t), files.Bytes()) {
			t.Errorf("%q came back changed", files.Names())
		}
	}
	refused(t, "an agent with no seat", codes.PermissionDenied, second(fetch(kind.AgentFiles["expert"])))
}

func TestAPlayerBringsOnlyAShortGameOfItsOwnFiles(t *testing.T) {
	t.Parallel()
	s := open(t, noWorker)
	ana := s.player("ana")
	try := func(spec *matchv1.Spec) error {
		return second(ana.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: spec}))
	}
	refused(
		t,
		"a service",
		codes.PermissionDenied,
		try(specOf(readCoin(t, "service: "+serveCoin(t)), "a=random", "b=random")),
	)

	kind := readCoin(t, coinProgram)
	spec := specOf(kind, "easy", "random")
	uploadGame(t, s.client, kind)
	refused(t, "another's game", codes.InvalidArgument, try(spec))
	uploadGame(t, ana, kind)
	refused(t, "its own game", codes.OK, try(spec))
	spec.GetCustom().GetDefinition().MaxTurns = 100_000
	refused(t, "a game that may take days", codes.PermissionDenied, try(spec))
}

func TestAPlayerGetsATournamentsFramesOnlyIfItsGameIsOpen(t *testing.T) {
	t.Parallel()
	s := open(t)
	ana, address := s.player("ana"), serveCoin(t)
	for _, isOpen := range []bool{false, true} {
		const keys = "service: %s\nopen: %t\nsettings: {deck: in-a-private-setting}\nprivate_settings: [deck]"
		cup := cupOf(readCoin(t, fmt.Sprintf(keys, address, isOpen)), "ana=random", "eva=random")
		cup.Seed = 987654321
		id := s.begin(cup).GetTournament().GetId()
		s.standings(id)

		toAdmin, toAna := everything(t, s.client, id), everything(t, ana, id)
		for secret, anaMayKnow := range map[string]bool{
			"in-a-frame": isOpen, "in-a-view": isOpen, "in-a-private-setting": false, "987654321": false, address: false,
		} {
			adminKnows, anaKnows := strings.Contains(toAdmin, secret), strings.Contains(toAna, secret)
			if !adminKnows || anaKnows != anaMayKnow {
				t.Errorf(
					"with open: %t, %s reaches an admin: %t, and a player: %t",
					isOpen,
					secret,
					adminKnows,
					anaKnows,
				)
			}
		}
	}
}
