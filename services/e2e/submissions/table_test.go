//go:build unix

// Package matches_test plays real matches with agents that the referee builds and starts.
package submissions_test

import (
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// TestMain has all tests share a cache, and so one build of the C++ adapter.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "cache")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("PALESTRA_CACHE", cache)
	m.Run()
}

type files map[string]string

// write puts files in a folder whose name would break a careless command.
func (f files) write(t testing.TB) string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range f {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	folder := filepath.Join(t.TempDir(), "Práctica 2 de O'Neil $HOME")
	if err := os.CopyFS(folder, tree); err != nil {
		t.Fatal(err)
	}
	return folder
}

// table is a referee on this machine.
type table struct {
	testing.TB
	*runner.Runner
	host    *seat.Host
	bundles map[string][]byte
}

func newTable(t testing.TB) *table {
	tb := &table{TB: t, bundles: map[string][]byte{}}
	tb.host = seat.NewHost(seat.Config{
		Games:      builtin.Catalog(),
		BuiltIns:   agentservice.BuiltIns(),
		InProcess:  true,
		Now:        time.Now,
		Log:        slog.New(slog.DiscardHandler),
		Sandbox:    sandbox.New(sandbox.Config{Trust: true}),
		SourceOnly: true,
		Bundles:    func(_ context.Context, sum string) ([]byte, error) { return tb.bundles[sum], nil },
	})
	t.Cleanup(tb.host.Close)
	tb.Runner = runner.New(tb.host, time.Now, rand.Reader)
	return tb
}

// submit returns the spec of a folder as submitted code.
func (tb *table) submit(folder string) string {
	b, err := bundle.Pack(folder)
	if err != nil {
		tb.Fatal(err)
	}
	tb.bundles[b.Sum()] = b.Bytes()
	return b.Spec()
}

// patient returns a seat whose clock no loaded machine runs out.
func patient(agent string) *matchv1.Seat {
	return &matchv1.Seat{Name: "it", Agent: agent, Clock: &matchv1.Clock{MoveSeconds: 120, StartupSeconds: 120}}
}

func knightsSpec(s *matchv1.Seat) *matchv1.Spec { return knightstest.Spec(1, patient("random"), s) }

func belkanSpec(t testing.TB, s *matchv1.Seat, mapName string, steps uint32) *matchv1.Spec {
	terrain, err := maps.Load(mapName)
	if err != nil {
		t.Fatal(err)
	}
	spec := belkantest.Spec(1, belkan.Missions, terrain.Name, terrain.Rows, s)
	spec.GetBelkan().Steps = steps
	return spec
}

// play returns the record, and the result of the last seat.
func (tb *table) play(spec *matchv1.Spec) (*referee.Record, *matchv1.SeatResult) {
	tb.Helper()
	record, err := tb.Play(tb.Context(), spec, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return record, record.Result.GetSeats()[len(spec.GetSeats())-1]
}

func expect(t testing.TB, result *matchv1.SeatResult, status, cause, log string) {
	t.Helper()
	if result.GetStatus() != status || !strings.Contains(result.GetCause(), cause) ||
		!strings.Contains(result.GetLog(), log) {
		t.Errorf(
			"got %s: %s\n%.2000s\nwant %s: %s\n%s",
			result.GetStatus(),
			result.GetCause(),
			result.GetLog(),
			status,
			cause,
			log,
		)
	}
}

func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs compilers")
	}
	t.Parallel()
}
