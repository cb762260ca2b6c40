package referee_test

import (
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/prototext"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

func TestOnlyAnAdminNamesACommandAPathOrAnAddress(t *testing.T) {
	ana := open(t, noWorker).player("ana")
	try := func(spec *matchv1.Spec) error {
		return second(ana.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: spec}))
	}
	for _, agent := range []string{"run:true", "serve:true", "controller:true", "./bot", "grpc://localhost:1", "grpcs://localhost:1", "unix:a", "stdio", "mcts:threads=64"} {
		refused(t, agent, codes.PermissionDenied, try(knights("random", agent)))
	}
	for what, change := range map[string]func(*matchv1.Seat){
		"no clock":   func(s *matchv1.Seat) { s.Clock.Untimed = true },
		"a long lag": func(s *matchv1.Seat) { s.Clock.LagSeconds = new(60.0) },
		"limits":     func(s *matchv1.Seat) { s.Limits = &matchv1.Limits{} },
		"a folder":   func(s *matchv1.Seat) { s.Access = &matchv1.Access{Directory: "."} },
	} {
		spec := knights("random", "greedy")
		change(spec.GetSeats()[0])
		refused(t, what, codes.PermissionDenied, try(spec))
	}
	refused(
		t,
		"files that were not uploaded",
		codes.InvalidArgument,
		try(knights("random", "files:"+strings.Repeat("0", 64))),
	)

	for range 100 {
		create(t, ana, knights("random", "join"))
	}
	refused(t, "one match too many", codes.ResourceExhausted, try(knights("random", "greedy")))
}

func TestAPlayerSeatsOnlyFilesThatItHasSent(t *testing.T) {
	s := open(t, noWorker)
	files, ana := s.upload("# another's"), s.player("ana")
	spec := knights("bot="+files.Spec(), "random")
	refused(
		t,
		"another's files",
		codes.InvalidArgument,
		second(ana.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: spec})),
	)
	must(remote.Upload(t.Context(), ana, files.Bytes()))(t)
	create(t, ana, spec)
}

func TestAPlayerSeesOnlyItsOwn(t *testing.T) {
	s := open(t)
	ana, eva := s.player("ana"), s.player("eva")
	own, admins := create(
		t,
		ana,
		walk(t, "reactive", 50),
	).GetMatch().
		GetId(),
		create(
			t,
			s.client,
			knights("greedy", "random"),
		).GetMatch().
			GetId()
	s.await(own)
	s.await(admins)
	if record := must(remote.Record(t.Context(), ana, own))(t); builtin.Catalog().Verify(t.Context(), record) != nil {
		t.Error("ana's own record does not replay")
	}
	for _, id := range []uint32{own, admins} {
		refused(t, "get", codes.NotFound, second(eva.GetMatch(t.Context(), &refereev1.GetMatchRequest{Id: id})))
		refused(t, "record", codes.NotFound, second(remote.Record(t.Context(), eva, id)))
		refused(
			t,
			"watch",
			codes.NotFound,
			second(remote.Follow(t.Context(), eva, id, func(*refereev1.Match, referee.Record) {})),
		)
		refused(
			t,
			"cancel",
			codes.NotFound,
			second(eva.CancelMatch(t.Context(), &refereev1.CancelMatchRequest{Id: id})),
		)
	}
	if listed := must(eva.ListMatches(t.Context(), &refereev1.ListMatchesRequest{}))(t).GetMatches(); len(listed) != 0 {
		t.Errorf("eva is shown %v", listed)
	}
}

// everything returns all that a client can learn of a tournament, as text.
func everything(t *testing.T, client refereev1.RefereeServiceClient, id uint32) string {
	var text strings.Builder
	text.WriteString(
		prototext.Format(must(client.GetTournament(t.Context(), &refereev1.GetTournamentRequest{Id: id}))(t)),
	)
	for _, m := range must(client.ListMatches(t.Context(), &refereev1.ListMatchesRequest{TournamentId: id}))(t).GetMatches() {
		must(remote.Follow(t.Context(), client, m.GetId(), func(m *refereev1.Match, soFar referee.Record) {
			text.WriteString(prototext.Format(m) + prototext.Format(soFar.Header))
			for _, step := range soFar.Steps(0) {
				text.WriteString(prototext.Format(step))
			}
		}))(t)
		if record, err := remote.Record(t.Context(), client, m.GetId()); err == nil {
			if err := builtin.Catalog().Verify(t.Context(), record); err != nil {
				t.Error(err)
			}
			_ = record.WriteText(&text)
		}
	}
	return text.String()
}

func TestAPlayerGetsNoSecretOfATournament(t *testing.T) {
	s := open(t)
	ana := s.player("ana")
	duel := roundRobin(1, "ana=run:echo ana-log >&2", "eva=run:echo eva-log >&2", "tree=mcts:iterations=5")
	duel.Seed, duel.Entrants[2].Token = 987654321, "entrant-token"
	hiddenRow := "TSTSSTSSSTSSSSTSSSSS"
	maps := roundRobin(0, "ana=run:echo seen-by-ana >&2", "astar")
	maps.Game, maps.Format, maps.Ruleset, maps.Steps, maps.Seed, maps.Seeds = "belkan", "maps", "missions", 20, 0, []uint32{
		123456789,
	}
	maps.Maps = []*refereev1.TournamentMap{
		{Name: "hidden", Rows: []string{hiddenRow, strings.Repeat("T", 20), strings.Repeat("T", 20)}},
	}

	var toAdmin, toAna string
	for _, d := range []*refereev1.TournamentDefinition{duel, maps} {
		id := s.begin(d).GetTournament().GetId()
		s.standings(id)
		toAdmin, toAna = toAdmin+everything(t, s.client, id), toAna+everything(t, ana, id)
	}
	for _, secret := range []string{"eva-log", "run:echo", "987654321", "123456789", hiddenRow, "seen-by-ana"} {
		if !strings.Contains(toAdmin, secret) || strings.Contains(toAna, secret) {
			t.Errorf(
				"%s reaches an admin: %v, and a player: %v",
				secret,
				strings.Contains(toAdmin, secret),
				strings.Contains(toAna, secret),
			)
		}
	}
	if !strings.Contains(toAna, "ana-log") || strings.Contains(toAdmin, "entrant-token") {
		t.Error("ana should have her own log, and nobody an entrant's token")
	}
}
