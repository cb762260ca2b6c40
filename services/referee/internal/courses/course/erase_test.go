package course_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

func TestErasingReachesTheServersMatchesAndTournaments(t *testing.T) {
	s, ctx := open(t, graded), t.Context()
	server := refereev1.NewRefereeServiceClient(s.Admin)
	must(0, s.publish(&coursev1.Terms{}, labZip()))
	const signature = "a line that only the third wrote"
	files := "files:" + s.grade(2, "import sys; print('"+signature+"', file=sys.stderr)\n"+player).GetSha256()

	clock := &matchv1.Clock{MoveSeconds: 600, StartupSeconds: 600}
	match := func(opponent string) uint32 {
		spec := knightstest.Spec(
			1,
			&matchv1.Seat{
				Name:  "bot",
				Agent: files,
				Clock: clock,
			},
			&matchv1.Seat{Name: "other", Agent: opponent, Clock: clock},
		)
		return must(server.CreateMatch(ctx, &refereev1.CreateMatchRequest{Spec: spec})).GetMatch().GetId()
	}
	tournament := func(opponents ...string) uint32 {
		d := &refereev1.TournamentDefinition{
			Name: "cup", Game: "knights", Format: "round-robin", Games: 1, Seed: 1, Clock: clock, WaitSeconds: 600,
			Entrants: []*refereev1.Entrant{{Name: "bot", Agent: files}},
		}
		for i, agent := range opponents {
			d.Entrants = append(d.Entrants, &refereev1.Entrant{Name: fmt.Sprint("other", i), Agent: agent})
		}
		return must(
			server.CreateTournament(ctx, &refereev1.CreateTournamentRequest{Definition: d}),
		).GetTournament().
			GetId()
	}
	follow := func(id uint32) *refereev1.Tournament {
		return must(remote.FollowTournament(ctx, server, id, func(*refereev1.Tournament) {}))
	}
	ended := follow(tournament("greedy"))
	// Nobody dials in, so these cannot end by themselves.
	unfinished, waiting, cancelled := tournament("join"), match("join"), match("join")
	must(server.CancelMatch(ctx, &refereev1.CancelMatchRequest{Id: cancelled}))
	finished := match("greedy")
	until(func() bool { return failure(remote.Record(ctx, server, finished)) == nil })

	must(s.admin.EraseStudent(ctx, &coursev1.EraseStudentRequest{Course: "ai", Student: "s3@example.edu"}))
	for _, name := range []string{"palestra.db", "palestra.db-wal"} {
		lacks(t, string(must(os.ReadFile(filepath.Join(s.data, name)))), signature)
	}
	for _, id := range []uint32{waiting, cancelled, finished} {
		refused(t, failure(server.GetMatch(ctx, &refereev1.GetMatchRequest{Id: id})), codes.NotFound, "no match")
	}
	played := must(server.ListMatches(ctx, &refereev1.ListMatchesRequest{TournamentId: ended.GetId()})).GetMatches()
	refused(t, failure(remote.Record(ctx, server, played[0].GetId())), codes.NotFound, "its result remains")
	if after := follow(ended.GetId()); !proto.Equal(after, ended) {
		t.Errorf("a finished tournament changed from %v to %v", ended, after)
	}
	replay := &refereev1.ReplayEntrantRequest{TournamentId: ended.GetId(), Name: "other0"}
	refused(t, failure(server.ReplayEntrant(ctx, replay)), codes.InvalidArgument, "bot: those files")
	if t.Failed() {
		return
	}
	last := follow(unfinished).GetStandings().GetStandings()[1]
	expect(t, "the last of the unfinished tournament", fmt.Sprint(last.GetAgent(), last.GetWithdrawn()), "bottrue")
}
