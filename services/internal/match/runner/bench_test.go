//go:build unix

package runner_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/cpuused"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

func largeMatch(t testing.TB, agent string) *matchv1.Spec {
	terrain, err := maps.Load("realm100")
	if err != nil {
		t.Fatal(err)
	}
	return belkantest.Spec(1, belkan.Missions, terrain.Name, terrain.Rows, seated(agent, 60))
}

func mustPlay(t testing.TB, r *runner.Runner, spec *matchv1.Spec, progress func(referee.Record)) {
	if record, err := r.Play(t.Context(), spec, progress); err != nil || record.Len() != belkan.Steps {
		t.Fatalf("the match ended early: %v", err)
	}
}

// BenchmarkBelkanMatch times a match on the course's mapa100: alone, and as the whole
// command, with its start and its agent service. Given PALESTRA_COURSE_ENGINE, the
// course's headless program, it times that too.
func BenchmarkBelkanMatch(b *testing.B) {
	palestra, terrain := built.Palestra(b), corpus.Whole(b, "belkan/maps/mapa100.map")
	run := func(program string, args ...string) time.Duration {
		return cpuused.By(func() {
			if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, output)
			}
		})
	}
	r := newRunner(b, seat.Config{InProcess: true})
	spec := belkantest.Spec(1, belkan.Missions, "mapa100", corpus.MapRows(b, terrain), seated("random", 60))
	var engine, alone, inProcess, overGRPC time.Duration
	for b.Loop() {
		if program := os.Getenv("PALESTRA_COURSE_ENGINE"); program != "" {
			engine += run(program, terrain)
		}
		alone += cpuused.By(func() { mustPlay(b, r, spec, nil) })
		inProcess += run(palestra, "play", "belkan", "random", "--json", "--map", terrain, "--in-process")
		overGRPC += run(palestra, "play", "belkan", "random", "--json", "--map", terrain)
	}
	b.ReportMetric(alone.Seconds()/float64(b.N), "match-cpu-s")
	b.ReportMetric(inProcess.Seconds()/float64(b.N), "in-process-cpu-s")
	b.ReportMetric(overGRPC.Seconds()/float64(b.N), "grpc-cpu-s")
	if engine > 0 {
		b.ReportMetric(engine.Seconds()/float64(b.N), "engine-cpu-s")
		b.ReportMetric(float64(engine)/float64(alone), "engine/match")
		b.ReportMetric(float64(engine)/float64(inProcess), "engine/in-process")
		b.ReportMetric(float64(engine)/float64(overGRPC), "engine/grpc")
	}
}

// echo answers every message with one fixed action, and looks at none.
type echo struct {
	agentv1.UnimplementedAgentServiceServer
}

func (echo) Play(stream playStream) error {
	action := &agentv1.Action{Turn: 1000, Move: &agentv1.Action_Belkan{Belkan: &agentv1.BelkanMove{Action: "forward"}}}
	response := &agentv1.PlayResponse{
		Message: &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}},
	}
	for {
		if _, err := stream.Recv(); err != nil {
			return nil
		}
		if err := stream.Send(response); err != nil {
			return err
		}
	}
}

// BenchmarkRefereedTurn compares a match's turns, with the rules, clock, record and agent
// in them, to bare round trips of the same messages over the same kind of socket.
func BenchmarkRefereedTurn(b *testing.B) {
	socket := func() string { return "unix:" + filepath.Join(b.TempDir(), "s") }
	spec := largeMatch(b, serve(b, socket(), grpcagent.NewService(time.Now, agentservice.BuiltIns()[0])))
	r := newRunner(b, seat.Config{})

	conn, err := rpc.Dial(serve(b, socket(), echo{}), nil, "")
	if err != nil {
		b.Fatal(err)
	}
	defer conn.Close()
	stream, err := agentv1.NewAgentServiceClient(conn).Play(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	game, _ := builtin.Catalog().Start(b.Context(), spec)
	observation := &agentv1.Observation{Turn: 1000, TimeLeftSeconds: 1, TimeUsedSeconds: 1}
	game.Observe(observation)
	request := &agentv1.PlayRequest{
		Message: &agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Observation{Observation: observation}},
	}

	var bare, refereed time.Duration
	for b.Loop() {
		bare += cpuused.By(func() {
			for range belkan.Steps {
				_ = stream.Send(request)
				if _, err := stream.Recv(); err != nil {
					b.Fatal(err)
				}
			}
		})
		refereed += cpuused.By(func() { mustPlay(b, r, spec, nil) })
	}
	b.ReportMetric(float64(bare.Microseconds())/float64(b.N*belkan.Steps), "bare-cpu-µs")
	b.ReportMetric(float64(refereed.Microseconds())/float64(b.N*belkan.Steps), "refereed-cpu-µs")
	b.ReportMetric(float64(refereed)/float64(bare), "refereed/bare")
}

// held returns the most memory that the referee holds for a match, which is at its end.
// Its agent is a process of its own.
func held(t testing.TB, agent string) float64 {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc + stats.StackInuse)
	}
	r, spec := newRunner(t, seat.Config{Executable: built.Palestra(t)}), largeMatch(t, agent)
	before, atEnd := live(), 0.0
	mustPlay(t, r, spec, func(soFar referee.Record) {
		if soFar.Len() == belkan.Steps {
			atEnd = live()
		}
	})
	return (atEnd - before) / 1e6
}

func BenchmarkMatchMemory(b *testing.B) {
	for _, agent := range []string{"random", "master"} {
		b.Run(agent, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(held(b, agent), "MB-held")
			}
		})
	}
}
