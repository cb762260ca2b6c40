//go:build linux

package offline_test

import (
	"encoding/csv"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// onOneCore returns a command that runs on the last of the cores that the test may use.
func (d workspace) onOneCore(arguments ...string) *exec.Cmd {
	var cores unix.CPUSet
	d.must(unix.SchedGetaffinity(0, &cores))
	last := 0
	for core, found := 0, 0; found < cores.Count(); core++ {
		if cores.IsSet(core) {
			last = core
			found++
		}
	}
	return d.command(need.Program(d, "taskset"), append([]string{"-c", strconv.Itoa(last)}, arguments...)...)
}

// crowd runs busy loops on that core until the test ends, and for ten minutes at most.
func (d workspace) crowd(loops int) {
	for range loops {
		loop := d.onOneCore("bash", "-c", "while ((SECONDS < 600)); do :; done")
		// Linux may share a core out by session, and each confined agent has its own.
		loop.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
		d.must(loop.Start())
		d.Cleanup(func() {
			_ = loop.Process.Kill()
			_ = loop.Wait()
		})
	}
}

// gradeOnOneCore returns what grade printed. It fails if a submission gets no mark, so
// its status is left for the marks to tell.
func (d workspace) gradeOnOneCore(line string) string {
	arguments := append([]string{built.Palestra(d), "grade"}, strings.Fields(line)...)
	output, _ := d.onOneCore(arguments...).CombinedOutput()
	return string(output)
}

// thinkByTheClock is Python that takes 350 ms, however little of that it has a core.
const thinkByTheClock = "import time; end = time.monotonic() + 0.35; " +
	"any(time.monotonic() > end for _ in iter(int, 1))"

// spin returns Python that uses so many seconds of CPU time.
func spin(seconds float64) string {
	return fmt.Sprintf("import time; end = time.thread_time() + %g; "+
		"any(time.thread_time() > end for _ in iter(int, 1))", seconds)
}

func TestTheStartersGetTheSameMarksOnABusyMachine(t *testing.T) {
	need.Long(t)
	d := newWorkspace(t, map[string]string{"hw/assignment.yaml": `game: knights
limits: {move_time: 2s}
cases: [{opponents: [random], games: 1, points: 10, metric: captures, linear: {zero: 0, full: 20}}]
`})
	languages := map[string]string{"python": "python3", "go": "go", "java": "javac", "js": "node", "cpp": "g++"}
	for language, tool := range languages {
		need.Program(t, tool)
		d.palestra(fmt.Sprintf("agent init %s knights class/%[1]s", language))
	}
	d.palestra("grade hw class --out idle") // which also fills the cache of builds

	d.crowd(20)
	began := time.Now()
	said := d.gradeOnOneCore("hw class --out busy")
	t.Logf("the busy run took %v", time.Since(began).Round(time.Second))
	d.expect(said, "Matches played in this run: 5.") // a match in doubt is not counted
	idle, busy := d.marks("idle"), d.marks("busy")
	for language := range languages {
		t.Logf("%s: %s idle, and %s busy", language, idle[language], busy[language])
		if want := idle[language]; want.Status != "ok" || *want.Score == 0 || busy[language].String() != want.String() {
			t.Errorf("%s: the marks differ, or are 0: %s", language, busy[language].Note)
		}
	}
}

// Each limit is over twice what the honest programs need, and under half of what they take
// beside the loops.
func TestWaitingForACoreCostsNoMarks(t *testing.T) {
	need.Long(t)
	const limits = "limits: {stall: 500ms, bank: 700ms, start_time: 1s, build_time: 1s}\n"
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml":      strings.Replace(shortBelkan, "steps: 5", "steps: 2", 1) + limits,
		"class/honest/agent.yaml": "build: python3 build.py\nrun: python3 agent.py\n",
		"class/honest/build.py":   spin(0.3),
		"class/honest/agent.py":   spin(0.25) + "\n" + python(t, 3, spin(0.15)),
		"class/loop/agent.py":     python(t, 3, spin(60)),
		"class/sleeper/agent.py":  python(t, 3, "import time; time.sleep(60)"),
		"class/slow/agent.yaml":   "build: python3 build.py\nrun: python3 agent.py\n",
		"class/slow/build.py":     spin(60),
		"class/slow/agent.py":     python(t, 3),
	})
	d.crowd(6)
	said := d.gradeOnOneCore("hw class --out out")
	marks := d.marks("out")
	for student, want := range map[string]string{
		"honest": "ok 40", "loop": "timeout 0", "sleeper": "timeout 0", "slow": "build_failed 0",
	} {
		if marks[student].String() != want {
			t.Errorf("%s has %s, want %s:\n%s", student, marks[student], want, said)
		}
	}
}

// Each of these would be just in time, if it did not compete with itself for the core.
func TestAProgramGainsNothingByStarvingItself(t *testing.T) {
	const hash = "lambda: [hashlib.sha256(bytes(2**20)) for _ in range(%d)]" // which frees Python's lock
	tricks := map[string]string{
		"threads": fmt.Sprintf("[threading.Thread(target="+hash+", daemon=True).start() for _ in range(8)]", 5000),
		"brief": fmt.Sprintf("threading.Thread(daemon=True, target=lambda: [(t := threading.Thread(target="+hash+
			"), t.start(), t.join()) for _ in range(5000)]).start()", 2),
		"children": "[os.fork() or (sum(range(10**9)), os._exit(0)) for _ in range(4)]",
		"nice":     "subprocess.Popen(['nice', 'timeout', '20', 'sh', '-c', 'while :; do :; done'])",
	}
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml": strings.Replace(shortBelkan, "steps: 5", "steps: 1", 1) + "limits: {stall: 500ms}\n",
	})
	for name, trick := range tricks {
		d.write("class/"+name+"/agent.py", python(t, 3, "import hashlib, os, subprocess, threading", trick, spin(0.45)))
	}
	said := d.gradeOnOneCore("hw class --out out")
	for name := range tricks {
		if got := d.marks("out")[name]; got.String() != "timeout 0" {
			t.Errorf("%s has %s (%s):\n%s", name, got, got.Note, said)
		}
	}
}

func TestAStarvedAgentThatThinksByTheClockGetsNoMark(t *testing.T) {
	need.Long(t)
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml": shortBelkan + "limits: {stall: 500ms}\n",
		"class/ana/agent.py": python(t, 3, thinkByTheClock),
	})
	d.crowd(3)
	said := d.gradeOnOneCore("hw class --as class --out out")
	d.expect(said, "need you", "too busy", "Matches played in this run: 0.")
	if got := d.marks("out")["ana"]; got.String() != "error none" {
		t.Errorf("the mark is %s", got)
	}
}

func TestAHostedCourseIsAsFairOnABusyMachine(t *testing.T) {
	need.Long(t)
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml": shortBelkan + "limits: {stall: 500ms}\n",
		"roster.csv":         "name,email\nSteady,steady@example.edu\nTimed,timed@example.edu\n",
		"steady/agent.py":    python(t, 3, spin(0.15)),
		"timed/agent.py":     python(t, 3, thinkByTheClock),
	})
	server := built.Start(t, d.onOneCore(built.Palestra(t), "serve", "--listen", "127.0.0.1:0"))
	address := " --server " + server.Await(`referee at ([^\s,]+)`)
	admin := address + " --token " + server.Await(`TOKEN=(\S+)`)
	d.palestra("course create ai --zone UTC" + admin)
	d.palestra("course roster ai roster.csv" + admin)
	d.palestra("course tokens ai --out tokens.csv" + admin)
	d.palestra("course publish ai hw hw --due " + time.Now().Add(time.Hour).Format(time.RFC3339) + admin)
	rows, err := csv.NewReader(strings.NewReader(d.read("tokens.csv"))).ReadAll()
	d.must(err)

	d.crowd(6)
	said := map[string]string{}
	for _, row := range rows[1:] {
		name, token := strings.ToLower(row[0]), row[slices.Index(rows[0], "token")]
		line := "submit " + name + address + " --token " + token
		output, _ := d.command(built.Palestra(t), strings.Fields(line)...).CombinedOutput() // one has no report
		said[name] = string(output)
	}
	d.expect(said["steady"], "40 of 40")
	d.expect(d.palestra("course marks ai hw"+admin), "too busy")
	d.expect(d.palestra("course queue ai"+admin), "timed@example.edu", "too busy")
}
