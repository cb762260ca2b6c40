package referee_test

import (
	"database/sql"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	service "github.com/palestra-arena/palestra/services/referee"
)

func TestABackupTakenMidTournamentRestores(t *testing.T) {
	selfSigned := func(c *service.Config) { c.Public.SelfSigned = true }
	s := open(t, selfSigned, func(c *service.Config) { c.Data = filepath.Join(c.Data, "a folder? 100% é#") })
	id := s.begin(roundRobin(100, "greedy", "random")).GetTournament().GetId()
	built.Eventually(t, "a first result", func() bool { return s.tournament(id).GetFinished() > 0 })
	backup := filepath.Join(t.TempDir(), "backup")
	if err := service.Backup(t.Context(), s.config.Data, backup); err != nil {
		t.Fatal(err)
	}
	if err := service.Backup(t.Context(), s.config.Data, backup); err == nil {
		t.Error("a backup was written over another")
	}
	want := s.standings(id)

	restored := open(t, selfSigned, func(c *service.Config) { c.Data = backup })
	if got := restored.standings(id); !proto.Equal(got, want) || restored.Pin != s.Pin {
		t.Errorf("got %v with the pin %s, want %v with %s", got, restored.Pin, want, s.Pin)
	}
	record := must(remote.Record(t.Context(), refereev1.NewRefereeServiceClient(restored.dial(s.FirstToken)), 1))(t)
	if err := builtin.Catalog().Verify(t.Context(), record); err != nil {
		t.Error(err)
	}
}

func TestAFolderInUseOrFromTheFutureIsRefused(t *testing.T) {
	s := open(t, noWorker)
	if _, err := service.Start(t.Context(), newConfig(s.config.Data)); !errors.Is(err, service.ErrInUse) {
		t.Errorf("a second server: %v", err)
	}
	door := must(service.Knock(s.config.Data))(t)
	defer door.Close()
	if caller := must(remote.Greet(t.Context(), door))(t); caller.GetRole() != "admin" {
		t.Errorf("at the door: %v", caller)
	}

	s.stop()
	db := must(sql.Open("sqlite", filepath.Join(s.config.Data, "palestra.db")))(t)
	must(db.ExecContext(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)"))(t)
	db.Close()
	_, err := service.Start(t.Context(), newConfig(s.config.Data))
	if err == nil || !strings.Contains(err.Error(), "the database has version 999") {
		t.Errorf("a newer database: %v", err)
	}
}

func TestPruneKeepsResultsAndWhatIsNeeded(t *testing.T) {
	s := open(t)
	id := s.begin(roundRobin(2, "greedy", "random")).GetTournament().GetId()
	want := s.standings(id)
	needed, idle := s.upload("# needed"), s.upload("# idle")
	create(t, s.client, knights("ana="+needed.Spec(), "random"))

	for _, c := range []struct {
		before           time.Duration
		dryRun           bool
		records, uploads uint32
	}{{-time.Hour, false, 0, 0}, {time.Hour, true, 2, 1}, {time.Hour, false, 2, 1}, {time.Hour, false, 0, 0}} {
		request := &refereev1.PruneRequest{BeforeTime: timestamppb.New(time.Now().Add(c.before)), DryRun: c.dryRun}
		got := must(refereev1.NewAdminServiceClient(s.Admin).Prune(t.Context(), request))(t)
		if got.GetRecords() != c.records || got.GetUploads() != c.uploads {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if got := s.tournament(id); !proto.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	refused(t, "a pruned record", codes.NotFound, second(remote.Record(t.Context(), s.client, 1)))
	create(t, s.client, knights("ana="+needed.Spec(), "random"))
	refused(
		t,
		"a pruned upload",
		codes.InvalidArgument,
		second(
			s.client.CreateMatch(
				t.Context(),
				&refereev1.CreateMatchRequest{Spec: knights("ana="+idle.Spec(), "random")},
			),
		),
	)
}
