package referee_test

import (
	"database/sql"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

func (s *site) database() *sql.DB {
	db := must(sql.Open("sqlite", filepath.Join(s.config.Data, "palestra.db")+"?_pragma=busy_timeout(10000)"))(s.t)
	s.t.Cleanup(func() { db.Close() })
	return db
}

func (s *site) hasSpec(id uint32) (has bool) {
	row := s.database().QueryRowContext(s.t.Context(), "SELECT spec IS NOT NULL FROM matches WHERE id = ?", id)
	must(0, row.Scan(&has))(s.t)
	return has
}

func TestAFinishedMatchKeepsNoSpec(t *testing.T) {
	s, address := open(t), unused(t)
	s.serveAgent(address, builtIn(t, "random", "knights"))
	spec := knights("bot=grpc://"+address, "random")
	spec.Seats[0].Access = &matchv1.Access{Token: "sesame"}
	request := &refereev1.CreateMatchRequest{Spec: spec, RequestId: "once"}
	id := must(s.client.CreateMatch(t.Context(), request))(t).GetMatch().GetId()
	if m := s.await(id); m.GetState() != "finished" || s.hasSpec(id) {
		t.Errorf("it is %s, and has its spec: %t", m.GetState(), s.hasSpec(id))
	}
	if again := must(s.client.CreateMatch(t.Context(), request))(t).GetMatch(); again.GetId() != id {
		t.Errorf("the same request gave %v", again)
	}
}

func TestPruneFreesWhatACancelledMatchHeld(t *testing.T) {
	s, ctx := open(t, noWorker), t.Context()
	files := s.upload("# cancelled")
	time.Sleep(2 * time.Millisecond)
	afterUpload := time.Now()
	id := create(t, s.client, knights("ana="+files.Spec(), "random")).GetMatch().GetId()
	cancelAndPrune := func(before time.Time) (uploads uint32) {
		must(s.client.CancelMatch(ctx, &refereev1.CancelMatchRequest{Id: id}))(t)
		request := &refereev1.PruneRequest{BeforeTime: timestamppb.New(before)}
		return must(refereev1.NewAdminServiceClient(s.Admin).Prune(ctx, request))(t).GetUploads()
	}

	if removed := cancelAndPrune(afterUpload); removed != 0 {
		t.Errorf("%d uploads of a recent match were removed", removed)
	}
	must(s.client.RetryMatch(ctx, &refereev1.RetryMatchRequest{Id: id}))(t)

	if removed := cancelAndPrune(time.Now().Add(time.Hour)); removed != 1 || s.hasSpec(id) {
		t.Errorf("%d uploads of an old match were removed, and it has its spec: %t", removed, s.hasSpec(id))
	}
	retry := second(s.client.RetryMatch(ctx, &refereev1.RetryMatchRequest{Id: id}))
	refused(t, "retrying a pruned match", codes.FailedPrecondition, retry)
	if state := s.match(id).GetState(); state != "cancelled" {
		t.Errorf("it is %s", state)
	}
}

func TestAJobWhoseMatchHasGoneIsForgotten(t *testing.T) {
	s := open(t, noWorker)
	gone := create(t, s.client, knights("greedy", "random")).GetMatch().GetId()
	next := create(t, s.client, knights("greedy", "random")).GetMatch().GetId()
	must(s.database().ExecContext(t.Context(), "DELETE FROM matches WHERE id = ?", gone))(t)
	w := s.byHand("lab")
	built.Eventually(t, "the next match to be on offer", func() bool {
		if _, err := w.tryClaim(gone); status.Code(err) != codes.FailedPrecondition {
			t.Fatalf("claiming the match that has gone: %v", err)
		}
		return second(w.tryClaim(next)) == nil
	})
	list := must(refereev1.NewAdminServiceClient(s.Admin).ListWorkers(t.Context(), &refereev1.ListWorkersRequest{}))(t)
	if playing := list.GetWorkers()[0].GetMatchIds(); len(playing) != 1 {
		t.Errorf("the worker holds %v", playing)
	}
}

func TestARepeatedTournamentGivesTicketsToThoseWhoHaveNotDialledIn(t *testing.T) {
	s := open(t)
	d, greedy := roundRobin(1, "ana=join", "eva=join"), builtIn(t, "greedy", "knights")
	first := s.begin(d).GetTickets()
	repeated := s.begin(d).GetTickets() // as after an answer that was lost
	if len(repeated) != 2 {
		t.Fatalf("the repeated call gave the tickets %v", repeated)
	}
	ana, eva := join(t, s.Addresses.GRPC, first[0], greedy), join(t, s.Addresses.GRPC, repeated[1], greedy)
	must(0, <-ana)(t)
	must(0, <-eva)(t)
	last := s.begin(d)
	if len(last.GetTickets()) != 0 || last.GetTournament().GetFinished() != 1 {
		t.Errorf("once both have played: %v", last)
	}

	reissue := &refereev1.ReissueTicketRequest{TournamentId: last.GetTournament().GetId(), Name: "ana"}
	must(s.client.ReissueTicket(t.Context(), reissue))(t)
	for _, old := range []*refereev1.Ticket{first[0], repeated[0]} {
		if err := <-join(t, s.Addresses.GRPC, old, greedy); err == nil {
			t.Error("a ticket is still valid after a reissue")
		}
	}
}
