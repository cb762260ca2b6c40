//go:build linux

package sandbox_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	agentservice "github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// The settings with which these tests start themselves again.
const (
	onlyLevel   = "SANDBOX_TEST_LEVEL"
	sharedCache = "SANDBOX_TEST_CACHE"
)

// eachLevel runs a test at both levels.
func eachLevel(t *testing.T, test func(t *testing.T, box *sandbox.Sandbox)) {
	for _, level := range []sandbox.Level{sandbox.Bubblewrap, sandbox.Landlock} {
		if cmp.Or(sandbox.Level(os.Getenv(onlyLevel)), level) == level {
			t.Run(string(level), func(t *testing.T) { test(t, open(t, level)) })
		}
	}
}

// eachKernel is eachLevel, and also runs the test as it would be on an old kernel.
func eachKernel(t *testing.T, test func(t *testing.T, box *sandbox.Sandbox)) {
	eachLevel(t, test)
	if testing.Short() {
		return
	}
	t.Run("oldest landlock", func(t *testing.T) {
		box, err := sandbox.WithOldestLandlock()
		if err != nil {
			need.Skip(t, "%v", err)
		}
		test(t, box)
	})
}

func open(t testing.TB, level sandbox.Level) *sandbox.Sandbox {
	t.Helper()
	box := sandbox.New(sandbox.Config{Level: level})
	if _, err := box.Level(); err != nil {
		need.Skip(t, "%v", err)
	}
	return box
}

// arena plays submitted files as a grader does.
type arena struct {
	*runner.Runner
	level   sandbox.Level
	bundles sync.Map
}

func newArena(t testing.TB, box *sandbox.Sandbox, cache string) *arena {
	if testing.Short() {
		t.Skip("its matches run in other processes")
	}
	need.Program(t, "python3")
	a := new(arena)
	a.level, _ = box.Level()
	host := seat.NewHost(seat.Config{
		Games: builtin.Catalog(), BuiltIns: agentservice.BuiltIns(), InProcess: true, Sandbox: box, Cache: cache,
		Now: time.Now, Log: slog.New(slog.DiscardHandler),
		Bundles: func(_ context.Context, sum string) ([]byte, error) {
			data, _ := a.bundles.Load(sum)
			return data.([]byte), nil
		},
	})
	t.Cleanup(host.Close)
	a.Runner = runner.New(host, time.Now, rand.Reader)
	return a
}

type files map[string]string

// submit returns a seat for some files, with more time than a loaded machine needs.
func (a *arena) submit(t testing.TB, submitted files, limits *matchv1.Limits) *matchv1.Seat {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range submitted {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	b, err := bundle.PackFS(folder)
	if err != nil {
		t.Fatal(err)
	}
	a.bundles.Store(b.Sum(), b.Bytes())
	s := builtIn(b.Spec())
	s.Limits = limits
	return s
}

func builtIn(spec string) *matchv1.Seat {
	return &matchv1.Seat{Name: "agent", Agent: spec, Clock: &matchv1.Clock{MoveSeconds: 120, StartupSeconds: 120}}
}

// play returns how a knight game went for the first of its seats.
func (a *arena) play(t testing.TB, one, two *matchv1.Seat) *matchv1.SeatResult {
	t.Helper()
	record, err := a.Play(t.Context(), knightstest.Spec(1, one, two), nil)
	if err != nil {
		t.Fatal(err)
	}
	result := record.Result.GetSeats()[0]
	if result.GetStatus() != "build_failed" && result.GetSandbox() != string(a.level) {
		t.Errorf("the result names the level %q, not %s", result.GetSandbox(), a.level)
	}
	return result
}

// python returns a submission that runs some code before each of its first moves, and
// otherwise plays the first legal move.
func python(first ...string) files {
	submitted := files{"agent.py": `import json, os, sys, time

for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print(json.dumps({"ready": {}}), flush=True)
    elif "observation" in message:
        turn = message["observation"]["turn"]
        if os.path.exists(f"turn{turn}.code"):
            exec(open(f"turn{turn}.code").read())
        move = message["observation"]["knights"]["legal_moves"][0]
        print(json.dumps({"action": {"turn": turn, "knights": move}}), flush=True)
`}
	for i, code := range first {
		for _, module := range []string{"mmap", "resource", "signal", "socket", "subprocess", "threading"} {
			if strings.Contains(code, module+".") {
				code = "import " + module + "\n" + code
			}
		}
		submitted[fmt.Sprintf("turn%d.code", i+1)] = code
	}
	return submitted
}

// plant writes a file that anyone may read or write, so that only the sandbox guards it.
func plant(t *testing.T, name, text string) string {
	t.Helper()
	folder := t.TempDir()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	for path, mode := range map[string]os.FileMode{path: 0o666, folder: 0o777, filepath.Dir(folder): 0o755} {
		if err := os.Chmod(path, mode); err != nil {
			t.Fatal(err)
		}
	}
	return path
}
