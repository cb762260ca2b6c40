//go:build linux

package submissions_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

const librariesAssignment = `game: belkan
settings: {maps: [valley30], steps: 3}
limits: {start_time: 5m, stall: 5m, build_time: 10m}
environment: {name: ml, python_packages: [numpy], files: [lib/util.jar, data]}
cases: [{points: 10, metric: passed}]
`

// Each of these agents is one file, so it needs the SDK supplied too. It fails if it can
// write to its own environment, or read the other one.
const (
	numpyAgent = `import sys, numpy
from palestra import BelkanAgent, run
from palestra.belkan import Action

def can_open(path, mode):
    try:
        open(path, mode).close()
    except OSError:
        return False
    return True

class MyAgent(BelkanAgent):
    def act(self, view, turn):
        assert sys.prefix == "{ml}" and numpy.__file__.startswith(sys.prefix)
        assert numpy.loadtxt("data/weights.txt") @ numpy.ones(2) == 7
        leaks = [can_open("{ml}/lib/new", "w"), can_open(numpy.__file__, "a"), can_open("{other}/lib/key", "r")]
        assert not any(leaks), leaks
        return Action.IDLE

run(MyAgent)
`
	jarAgent = `import java.io.*;
import palestra.*;
import palestra.belkan.*;

public class Agent extends BelkanAgent {
  Agent(Start start) { super(start); }

  static boolean canOpen(String path, String mode) {
    try (var file = new RandomAccessFile(path, mode)) { return true; } catch (IOException e) { return false; }
  }

  public Action act(View view, Turn turn) {
    if (lib.Util.answer() != 42 || !canOpen("{ml}/pyvenv.cfg", "r")) throw new Error("no environment");
    var leaks = java.util.List.of(canOpen("{ml}/lib/new", "rw"), canOpen("{other}/lib/key", "r"));
    if (leaks.contains(true)) throw new Error(leaks.toString());
    return Action.IDLE;
  }

  public static void main(String[] args) { run(Agent::new, args); }
}
`
	scipyAgent = "import palestra\nimport scipy\n"

	importAdvice = "scipy is not among the submission's files, and all else that it may import is " +
		"the standard library, the SDK and numpy"
)

// lab is a teacher's folder with an assignment, a class and two environments, of which one has numpy.
type lab struct {
	*testing.T
	folder string
}

// environmentFlags define the lab's environments.
const environmentFlags = "--environment ml=ml --environment other=other"

func newLab(t *testing.T) lab {
	t.Helper()
	python, numpy := findNumpy(t)
	l := lab{T: t}
	var err error
	if l.folder, err = filepath.EvalSymlinks(t.TempDir()); err != nil {
		t.Fatal(err)
	}
	paths := strings.NewReplacer("{ml}", l.folder+"/ml", "{other}", l.folder+"/other")
	l.write(files{
		"hw/assignment.yaml":   librariesAssignment,
		"hw/data/weights.txt":  "3 4\n",
		"hw/lib/Util.java":     "package lib; public class Util { public static int answer() { return 42; } }",
		"class/ana/agent.py":   paths.Replace(numpyAgent),
		"class/ben/Agent.java": paths.Replace(jarAgent),
		"class/cy/agent.py":    scipyAgent,
		"other/bin/tool":       "",
		"other/lib/key":        "for another course",
	})
	need.Program(t, "javac")
	const setUp = `"$1" -m venv --without-pip ml && cp -RL "$2" ml/lib/python*/site-packages &&
		cd hw && javac lib/Util.java && jar cf lib/util.jar lib/Util.class`
	cmd := exec.Command("sh", "-c", setUp, "sh", python, numpy)
	cmd.Dir = l.folder
	built.Start(t, cmd).Finish(0)
	return l
}

// findNumpy returns a Python that has numpy, and the package's folder.
func findNumpy(t *testing.T) (python, folder string) {
	t.Helper()
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if output, err := exec.Command(python, "-c", "import numpy; print(numpy.__path__[0])").Output(); err == nil {
			return python, strings.TrimSpace(string(output))
		}
	}
	need.Skip(t, "install Python's numpy to run this test")
	return "", ""
}

func (l lab) write(contents files) {
	l.Helper()
	for name, text := range contents {
		path := filepath.Join(l.folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			l.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			l.Fatal(err)
		}
	}
}

func (l lab) read(name string) string {
	l.Helper()
	text, err := os.ReadFile(filepath.Join(l.folder, name))
	if err != nil {
		l.Fatal(err)
	}
	return string(text)
}

// start runs palestra with a command line, which is split at its spaces.
func (l lab) start(format string, args ...any) *built.Program {
	cmd := exec.Command(built.Palestra(l), strings.Fields(fmt.Sprintf(format, args...))...)
	cmd.Dir = l.folder
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+filepath.Join(l.folder, "config"))
	return built.Start(l, cmd)
}

// run is start for a command that must succeed.
func (l lab) run(format string, args ...any) *built.Program {
	l.Helper()
	return l.start(format, args...).Finish(0)
}

func (l lab) expectText(text string, parts ...string) {
	l.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			l.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// expectMarks checks that the class's first two students have full marks, and that the third
// is told what may be imported.
func (l lab) expectMarks(out string) {
	l.Helper()
	var rows []struct {
		Student string
		Score   float64
	}
	text := l.read(out + "/grades.json")
	if err := json.Unmarshal([]byte(text), &rows); err != nil {
		l.Fatal(err)
	}
	marks := map[string]float64{}
	for _, row := range rows {
		marks[row.Student] = row.Score
	}
	if !maps.Equal(marks, map[string]float64{"ana": 10, "ben": 10, "cy": 0}) {
		l.Errorf("the marks are %v:\n%s", marks, text)
	}
	l.expectText(text, importAdvice)
}

// server is a referee service that plays nothing itself.
type server struct {
	lab
	address, adminFlags string
}

func (l lab) serve(data string) server {
	l.Helper()
	program := l.start("serve --data %s --listen 127.0.0.1:0 --cores 0", data)
	address := program.Await(`referee at (\S+),`)
	return server{l, address, fmt.Sprintf("--server %s --token %s", address, program.Await(`PALESTRA_TOKEN=(\S+)\n`))}
}

// addWorker starts a worker, and waits until the server knows what it can do.
func (s server) addWorker(name, flags string) {
	s.Helper()
	token := strings.TrimSpace(s.run("token create %s --role worker %s", name, s.adminFlags).Out())
	s.start("worker --server %s --token %s --name %s %s", s.address, token, name, flags)
	built.Eventually(s, "the worker has a sandbox", func() bool {
		lines := strings.Split(s.run("worker list %s", s.adminFlags).Out(), "\n")
		return slices.ContainsFunc(lines, func(line string) bool {
			return strings.HasPrefix(line, name) && strings.Contains(line, "sandbox")
		})
	})
}

func needLevel(t *testing.T, level sandbox.Level) {
	t.Helper()
	if err := level.Check(); err != nil {
		need.Skip(t, "%v", err)
	}
}

func TestLibrariesInTheSandbox(t *testing.T) {
	need.Long(t)
	slow(t)
	shared := newLab(t)
	for _, level := range []sandbox.Level{sandbox.Bubblewrap, sandbox.Landlock} {
		t.Run(string(level), func(t *testing.T) {
			needLevel(t, level)
			l := lab{t, shared.folder}
			flags := fmt.Sprintf("--sandbox-level %s %s", level, environmentFlags)
			l.run("grade hw class --as class --out here-%s %s", level, flags)
			l.expectMarks("here-" + string(level))

			s := l.serve("data-" + string(level))
			s.addWorker("equipped", flags)
			l.run("grade hw class --as class --out there-%s %s", level, s.adminFlags)
			l.expectMarks("there-" + string(level))
		})
	}

	// With no sandbox the agents find every leak, so their checks are able to fail.
	const unconfined = "grade hw class/%s --sandbox-level none " + environmentFlags
	shared.expectText(shared.run(unconfined, "ana").Out(), "[True, True, True]")
	shared.expectText(shared.run(unconfined, "ben").Out(), "[true, true]")
}

func TestWhatAnEnvironmentLacksIsSaidInAdvance(t *testing.T) {
	need.Long(t)
	slow(t)
	needLevel(t, sandbox.Landlock)
	l := newLab(t)
	l.write(files{
		"needy/assignment.yaml": "game: knights\nenvironment: {name: ml, python_packages: [numpy, absent]}\n" +
			"cases: [{points: 1, opponents: [random]}]",
		"named/assignment.yaml": "game: knights\nenvironment: ml\ncases: [{points: 1, opponents: [random]}]",
		"cup.yaml": "game: belkan\nmaps: [valley30]\nsteps: 3\nstart_time: 5m\nagents: [./class/ana]\n" +
			"environment: {name: ml, files: [hw/data]}",
		"roster.csv": "name,email\nana,ana@example.edu\n",
	})
	const lacksPackage = "cannot import absent (No module named 'absent'): install it in the environment ml"

	l.expectText(l.run("doctor %s", environmentFlags).Out(), "ok  ml: python3", "ok  other")
	l.run("assignment check hw --no-play %s", environmentFlags)
	l.expectText(l.start("assignment check needy --no-play %s", environmentFlags).Finish(1).Log(), lacksPackage)
	l.expectText(l.start("grade named class/ana").Finish(1).Log(), "this machine has no environment called ml")

	s := l.serve("data")
	s.addWorker("bare", "")
	l.run("course create ai --zone UTC %s", s.adminFlags)
	const publish = "course publish ai %s %[1]s --due 2999-01-01 %s"
	l.expectText(l.run(publish, "hw", s.adminFlags).Log(), "warning: ", "waiting for a worker with environment-ml")
	s.addWorker("equipped", environmentFlags)
	if log := l.run(publish, "hw", s.adminFlags).Log(); strings.Contains(log, "warning") {
		t.Errorf("with a worker that has the environment: %s", log)
	}

	// The supplied files reach the worker from a course, and from a tournament.
	l.run("course roster ai roster.csv %s", s.adminFlags)
	l.run("course tokens ai --out tokens.csv %s", s.adminFlags)
	tokens, err := csv.NewReader(strings.NewReader(l.read("tokens.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	token := tokens[1][slices.Index(tokens[0], "token")]
	l.expectText(l.run("submit class/ana --server %s --token %s", s.address, token).Out(), "10 of 10")
	l.run("tournament run cup.yaml %s", s.adminFlags)
	l.expectText(l.run("match list --tournament 1 --json %s", s.adminFlags).Out(), `"status":"ok"`)

	l.expectText(l.run(publish, "needy", s.adminFlags).Log(), "warning: ", "on equipped: ", lacksPackage)
}
