//go:build linux

package sandbox_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// Each of these takes a fixed amount, which is harmless if the guard fails, and then
// waits a fixed time to be stopped.
var excesses = []struct{ name, code, cause string }{
	{"processes", "for _ in range(30): subprocess.Popen(['sleep', '60'])", "processes and threads, 16 at once"},
	{
		"threads",
		"for _ in range(30): threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
		"processes and threads, 16 at once",
	},
	{"memory", "held = b'x' * (100 << 20)", "memory, 64 MiB"},
	{
		"memory in children",
		"for _ in range(4):\n if os.fork() == 0: held = b'x' * (25 << 20); time.sleep(60); os._exit(0)",
		"memory, 64 MiB",
	},
	{"memory at one go", "held = bytes(4 << 30)", "memory, 64 MiB"},
	{"one large file", "open('large', 'wb').write(bytes(20 << 20))", "disk, 2 MiB"},
	{
		"files in its scratch folder",
		"for n in range(20): open(f'{os.environ[\"TMPDIR\"]}/{n}', 'wb').write(bytes(1 << 19))",
		"disk, 2 MiB",
	},
	{"empty files", "for n in range(1000): open(f'empty{n}', 'w')", "disk, 2 MiB"},
	{"output", "for _ in range(300): sys.stderr.write('x' * 9999 + '\\n')", "output, 1 MiB"},
}

func tight() *matchv1.Limits {
	return &matchv1.Limits{MemoryMib: 64, Processes: 16, DiskMib: 2, OutputMib: 1}
}

func checkLimit(t *testing.T, name string, result *matchv1.SeatResult, cause string) {
	t.Helper()
	if result.GetStatus() != "limit" || !strings.Contains(result.GetCause(), "limit on "+cause) {
		t.Errorf("%s: the status is %s (%s), not a limit on %s", name, result.GetStatus(), result.GetCause(), cause)
	}
}

func TestLimits(t *testing.T) {
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		// All the while, a classmate plays the same game over and over.
		honest := knightstest.Spec(1, a.submit(t, python("subprocess.run(['true'])"), tight()), builtIn("greedy"))
		marks := func() string {
			record, err := a.Play(t.Context(), honest, nil)
			if err != nil {
				return err.Error()
			}
			s := record.Result.GetSeats()[0]
			return fmt.Sprint(s.GetStatus(), s.GetCause(), s.GetOutcome(), s.GetMetrics(), record.Result.GetSteps())
		}
		alone := marks()
		if !strings.HasPrefix(alone, "ok") {
			t.Fatalf("within the limits, an agent gets %s", alone)
		}
		for _, excess := range excesses {
			classmate := make(chan string, 1)
			go func() { classmate <- marks() }()
			result := a.play(t, a.submit(t, python(excess.code+"\ntime.sleep(60)"), tight()), builtIn("random"))
			checkLimit(t, excess.name, result, excess.cause)
			if beside := <-classmate; beside != alone {
				t.Errorf("%s: a classmate got %s, and alone %s", excess.name, beside, alone)
			}
		}

		busy := a.submit(t, python("while time.process_time() < 20: pass"), &matchv1.Limits{CpuSeconds: 0.4})
		result := a.play(t, busy, builtIn("random"))
		if checkLimit(t, "CPU", result, "CPU time, 400ms"); result.GetCpuSeconds() < 0.4 {
			t.Errorf("it is said to have used %v s", result.GetCpuSeconds())
		}
	})
}

func TestRemovedFilesCountWhileOpen(t *testing.T) {
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		code := "held = []\nfor _ in range(10): held.append(open('f', 'wb', 0)); os.remove('f'); held[-1].write(bytes(1 << 20))\ntime.sleep(60)"
		checkLimit(t, "removed files", a.play(t, a.submit(t, python(code), tight()), builtIn("random")), "disk, 2 MiB")
	})
}

func TestForkedMemoryCountsOnce(t *testing.T) {
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		code := "held = b'x' * (25 << 20)\nfor _ in range(4):\n if os.fork() == 0: time.sleep(60); os._exit(0)"
		if result := a.play(t, a.submit(t, python(code), tight()), builtIn("greedy")); result.GetStatus() != "ok" {
			t.Error(result)
		}
	})
}

func TestAControllersMovesAddUp(t *testing.T) {
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		// It is started five times, for want of a reply, and each leaves less than the limit.
		controller := files{
			"agent.yaml": "protocol: controller\nrun: head -c 900000 /dev/zero > $(mktemp -p .); false\n",
		}
		checkLimit(t, "a controller", a.play(t, a.submit(t, controller, tight()), builtIn("random")), "disk, 2 MiB")
	})
}

func TestBuildsHaveLimits(t *testing.T) {
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		for build, cause := range map[string]string{
			"yes | head -c 20000000; sleep 60": "limit on output, 16 MiB",
			"sleep 60":                         "longer than the limit of 200ms",
		} {
			limits := new(matchv1.Limits)
			if build == "sleep 60" {
				limits.BuildSeconds = 0.2
			}
			result := a.play(
				t,
				a.submit(t, files{"agent.yaml": "build: " + build + "\nrun: exit"}, limits),
				builtIn("random"),
			)
			if result.GetStatus() != "build_failed" || !strings.Contains(result.GetCause(), cause) {
				t.Errorf("%s: the status is %s (%s)", build, result.GetStatus(), result.GetCause())
			}
		}
	})
}

func TestNothingOutlivesAMatch(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a, mark := newArena(t, box, t.TempDir()), rand.Text()
		// An orphan that ignores polite signals, and leaves its session if it can.
		code := fmt.Sprintf(
			`orphan = """trap '' TERM HUP; setsid sh -c 'sleep 60; :' %[1]s; echo >&2 staying; echo; sleep 60; :"""
shell = subprocess.Popen(['sh', '-c', 'sh -c "$0" %[1]s &', orphan], stdout=subprocess.PIPE)
shell.stdout.readline()`,
			mark,
		)
		result := a.play(t, a.submit(t, python(code), nil), builtIn("greedy"))
		if result.GetStatus() != "ok" || !strings.Contains(result.GetLog(), "staying") {
			t.Fatal(result)
		}
		commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, path := range commands {
			if command, _ := os.ReadFile(path); strings.Contains(string(command), mark) {
				t.Errorf("%s is still there: %q", path, command)
			}
		}
	})
}

func TestNoThinkingOnTheOpponentsTime(t *testing.T) {
	// A thread notes the longest time for which it did not run.
	const start = `gap = 0
def ponder():
    global gap
    last = time.monotonic()
    for _ in range(20_000):
        time.sleep(0.001)
        now = time.monotonic()
        gap, last = max(gap, now - last), now
threading.Thread(target=ponder, daemon=True).start()`
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		ponderer := a.submit(t, python(start, "time.sleep(0.01)", "assert gap > 0.2, gap"), nil)
		if result := a.play(t, ponderer, a.submit(t, python("", "time.sleep(0.7)"), nil)); result.GetStatus() != "ok" {
			t.Error(result)
		}
	})
}

func TestASleeperEarnsItsTimeout(t *testing.T) {
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		sleeper := a.submit(t, python("time.sleep(60)"), nil)
		sleeper.Clock.MoveSeconds = 0.3
		if result := a.play(t, sleeper, builtIn("random")); result.GetStatus() != "timeout" || result.GetStarved() {
			t.Error(result)
		}
	})
}
