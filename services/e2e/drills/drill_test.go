//go:build linux

package drills_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	mathrand "math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	agentservice "github.com/palestra-arena/palestra/services/agent"
)

// drill is a folder in which to run the program.
type drill struct {
	t        testing.TB
	palestra string
	folder   string
	mark     string // in the environment of every process that descends from the drill
}

func newDrill(t testing.TB) *drill {
	if _, isBenchmark := t.(*testing.B); !isBenchmark {
		need.Long(t)
	}
	folder, err := os.MkdirTemp("", "drill") //nolint:usetesting // a test's own name is too long for a socket's path
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	return &drill{t: t, palestra: built.Palestra(t), folder: folder, mark: "DRILL=" + rand.Text()}
}

// start runs a command line, split at its spaces, in which the word palestra is the program.
func (d *drill) start(format string, args ...any) *built.Program {
	return d.startArgs(strings.Fields(fmt.Sprintf(format, args...))...)
}

func (d *drill) startArgs(words ...string) *built.Program {
	for i, word := range words {
		if word == "palestra" {
			words[i] = d.palestra
		}
	}
	cmd := exec.Command(words[0], words[1:]...)
	// No runtime is on the PATH, so that no worker spends time on finding them.
	cmd.Dir, cmd.Env = d.folder, []string{
		d.mark,
		"TMPDIR=" + d.folder,
		"PALESTRA_CACHE=" + d.folder,
		"PALESTRA_SANDBOX_LEVEL=none",
		"PALESTRA_TRUST=1",
	}
	return built.Start(d.t, cmd)
}

func (d *drill) run(format string, args ...any) string {
	d.t.Helper()
	return d.start(format, args...).Finish(0).Out()
}

func (d *drill) write(name, text string) {
	if err := os.WriteFile(filepath.Join(d.folder, name), []byte(text), 0o600); err != nil {
		d.t.Fatal(err)
	}
}

// processes returns the command line of each living process of the drill, by its id.
func (d *drill) processes() map[int]string {
	found := map[int]string{}
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environments {
		if environment, _ := os.ReadFile(path); strings.Contains(string(environment), d.mark) {
			var id int
			_, _ = fmt.Sscanf(path, "/proc/%d/", &id)
			line, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "cmdline"))
			found[id] = strings.ReplaceAll(string(line), "\x00", " ")
		}
	}
	return found
}

func (d *drill) awaitNoProcess() {
	built.Eventually(d.t, "every process to be gone", func() bool { return len(d.processes()) == 0 })
}

// server is a running `palestra serve` on the folder "data".
type server struct {
	*built.Program
	address, queue string
	reach          string // the flags with which an admin reaches it
}

// serve starts a server. What comes before the command may put it elsewhere.
func (d *drill) serve(before, flags string) *server {
	s := &server{Program: d.start("%s palestra serve --data data --listen 127.0.0.1:0 %s", before, flags)}
	s.address, s.queue = s.Await(`referee at (\S+),`), s.Await(`queue at (.+), from`)
	s.reach = fmt.Sprintf("--server %s --token %s", s.address, s.Await(`PALESTRA_TOKEN=(\S+)\n`))
	return s
}

func (d *drill) workerToken(before, name string) string {
	return strings.TrimSpace(d.run("%s palestra token create %s --role worker --data data", before, name))
}

// serveHere serves an agent from the test's own process, which plays as random does
// once its hooks have let it. Its socket is reachable from any network namespace.
func (d *drill) serveHere(onStart func(), onTurn func(ctx context.Context, turn int)) (spec string) {
	spec = "unix:" + filepath.Join(d.folder, "agent.sock")
	listener, err := rpc.Listen(d.t.Context(), spec)
	if err != nil {
		d.t.Fatal(err)
	}
	random := agentservice.BuiltIns()[0]
	hooked := random
	hooked.New = func(start agent.Start) (agent.Agent, error) {
		onStart()
		inner, err := random.New(start)
		return agent.Func(func(ctx context.Context, seen *agent.Observation) agent.Action {
			onTurn(ctx, seen.Turn)
			return inner.Act(ctx, seen)
		}), err
	}
	config := agentservice.Config{
		Listener:   listener,
		Agents:     grpcagent.NewService(time.Now, hooked),
		MaxMatches: 4096,
		Log:        slog.New(slog.DiscardHandler),
	}
	go agentservice.Run(d.t.Context(), config) //nolint:errcheck // it ends with the test
	return spec
}

// cup is a tournament, in cup.yaml, with one entrant whose every game stops on its third
// turn until the test lets it by. So a disturbance is sure to come in the middle.
type cup struct {
	*drill
	passes  chan struct{}
	stopped atomic.Int32
	dice    *mathrand.Rand
}

const cupMatches = 48 // half of them the gated entrant's

func newCup(t *testing.T) *cup {
	c := &cup{
		drill:  newDrill(t),
		passes: make(chan struct{}, 100),
		dice:   mathrand.New(mathrand.NewPCG(1, uint64(len(t.Name())))),
	}
	gated := c.serveHere(func() {}, func(ctx context.Context, turn int) {
		if turn == 3 {
			c.stopped.Add(1)
			defer c.stopped.Add(-1)
			select {
			case <-c.passes:
			case <-ctx.Done():
			}
		}
	})
	const file = "name: cup\ngame: knights\ngames: 8\nmove_time: 600s\nagents:\n- greedy\n- again=greedy\n- tree=mcts:iterations=3\n- {name: gated, agent: %q, max_matches: 2}\n"
	c.write("cup.yaml", fmt.Sprintf(file, gated))
	c.write("calm.yaml", fmt.Sprintf(file, "random"))
	return c
}

// awaitStopped waits until so many games are in the middle.
func (c *cup) awaitStopped(games int32) {
	built.Eventually(
		c.t,
		"games to be in the middle",
		func() bool { return len(c.passes) == 0 && c.stopped.Load() >= games },
	)
}

// atRandom lets a few games by, and returns at a random moment of what follows.
func (c *cup) atRandom() {
	c.awaitStopped(1)
	for range 1 + c.dice.IntN(5) {
		c.passes <- struct{}{}
	}
	time.Sleep(time.Duration(c.dice.IntN(40)) * time.Millisecond)
}

func (c *cup) openGate() { close(c.passes) }

// check waits for `tournament run --json`, and fails the test unless every match has one
// result, no agent is blamed, and the standings are those of an undisturbed run.
func (c *cup) check(before string, organiser *built.Program) {
	c.t.Helper()
	got, want := organiser.Finish(0).Out(), c.run("palestra tournament run calm.yaml --data calm --json --in-process")
	if got != want {
		c.t.Errorf("the standings are\n%s\nand undisturbed they are\n%s", got, want)
	}
	var list refereev1.ListMatchesResponse
	err := protojson.Unmarshal([]byte(c.run("%s palestra match list --data data --limit 999 --json", before)), &list)
	if err != nil {
		c.t.Fatal(err)
	}
	for _, m := range list.GetMatches() {
		if seats := m.GetResult().
			GetSeats(); len(seats) != 2 || seats[0].GetStatus() != "ok" ||
			seats[1].GetStatus() != "ok" {
			c.t.Errorf("got %v", m)
		}
	}
	if len(list.GetMatches()) != cupMatches {
		c.t.Errorf("there are %d matches", len(list.GetMatches()))
	}
}

// awaitWorkers waits until the server has so many workers, with its own.
func (d *drill) awaitWorkers(before string, count int) {
	built.Eventually(d.t, "workers to come or go", func() bool {
		time.Sleep(200 * time.Millisecond) // each look is a process
		return strings.Count(d.run("%s palestra worker list --data data --json", before), `"cores"`) == count
	})
}
