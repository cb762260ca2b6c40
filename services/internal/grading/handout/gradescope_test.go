//go:build linux && amd64

package handout_test

import (
	"archive/zip"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

func newGradescope(t *testing.T, settings string) folder {
	f := newFolder(t, settings)
	f.layOutGradescope()
	return f
}

// layOutGradescope exports the assignment, and lays it out as Gradescope does.
func (f folder) layOutGradescope() {
	if os.Geteuid() != 0 {
		need.Skip(f, "Gradescope runs the bundle as root, so this test needs root")
	}
	need.Program(f, "bwrap")
	need.Program(f, "/usr/bin/python3")
	f.run(f.export("--gradescope"), 0, "100 autograder points")
	archive, err := zip.OpenReader(f.path("gradescope.zip"))
	f.must(err)
	defer archive.Close()
	f.must(os.CopyFS(f.path("autograder/source"), archive))
	f.write("autograder/run_autograder", f.read("autograder/source/run_autograder"))
	f.write("mock/apt-get", "#!/bin/sh\necho apt-get \"$@\"\n")
}

// container returns a command that runs a script in a mock of Gradescope's container. It
// has Docker's capabilities, no network, no right to mount, and none of some other calls.
// The script can change nothing of this machine but the test's folder.
func (f folder) container(script string, missingCalls ...uint32) *exec.Cmd {
	args := strings.Fields(`--unshare-pid --unshare-net --die-with-parent --seccomp 3 --cap-drop ALL
		--ro-bind /usr /usr --ro-bind /etc /etc --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64
		--proc /proc --dev /dev --chmod 1777 /dev/shm --tmpfs /usr/local/bin --perms 0700 --dir /root
		--perms 1777 --tmpfs /tmp --dir /var --perms 1777 --dir /var/tmp --chdir /autograder`)
	for name := range strings.FieldsSeq("CHOWN DAC_OVERRIDE FOWNER FSETID KILL SETGID SETUID SETPCAP") {
		args = append(args, "--cap-add", "CAP_"+name)
	}
	args = append(args, "--bind", f.path("autograder"), "/autograder", "--ro-bind", f.path("mock"), "/mock", script)
	command := exec.Command("bwrap", args...)
	command.Env = []string{"PATH=/mock:/usr/local/bin:/usr/bin", "HOME=/root"}
	command.ExtraFiles = []*os.File{f.filterWithout(append(missingCalls, unix.SYS_MOUNT))}
	return command
}

// filterWithout returns a seccomp program under which some calls do not exist.
func (f folder) filterWithout(calls []uint32) *os.File {
	code := []bpf.Instruction{bpf.LoadAbsolute{Off: 0, Size: 4}}
	for _, call := range calls {
		code = append(code,
			bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: call, SkipTrue: 1},
			bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)})
	}
	assembled, err := bpf.Assemble(append(code, bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}))
	f.must(err)
	data, err := binary.Append(nil, binary.NativeEndian, assembled)
	f.must(err)
	f.write("filter", string(data))
	file, err := os.Open(f.path("filter"))
	f.must(err)
	f.Cleanup(func() { file.Close() })
	return file
}

// submit hands in one file on a day of July. The assignment is due on the first.
func (f folder) submit(name, text string, day int) {
	f.must(os.RemoveAll(f.path("autograder/submission")))
	f.write("autograder/submission/"+name, text)
	f.write("autograder/submission_metadata.json", fmt.Sprintf(`{
		"created_at": "2030-07-%02dT14:22:32.365935-07:00", "users": [{"id": 1}],
		"assignment": {"due_date": "2030-07-01T23:00:00.000000-07:00", "late_due_date": null, "total_points": "100.0"}
	}`, day))
}

func (f folder) checkGradescopeResults(score float64, says string) {
	f.Helper()
	var results struct {
		Score float64
		Tests []struct {
			Output, Visibility string
			MaxScore           float64 `json:"max_score"`
		}
	}
	text := f.read("autograder/results/results.json")
	f.must(json.Unmarshal([]byte(text), &results))
	if results.Score != score || !strings.Contains(text, says) || len(results.Tests) != 2 {
		f.Fatalf("want %g and %q, got %s", score, says, text)
	}
	visible, hidden := results.Tests[0], results.Tests[1]
	if visible.Visibility != "visible" || hidden.Visibility != "after_published" || hidden.MaxScore != 60 {
		f.Errorf("the cases are %+v", results.Tests)
	}
	if hidden.Output != "" || strings.Contains(text, "CANARY") {
		f.Errorf("the hidden case shows in %s", text)
	}
}

func TestGradescopeGrades(t *testing.T) {
	f := newGradescope(t, "limits: {stall: 2s}")
	for _, c := range []struct {
		file, text string
		day        int
		score      float64
		says       string
	}{
		{"agent.py", agent("pass"), 1, 100, "The mean map percentage"},
		{"agent.py", agent("pass"), 3, 80, "Late by up to 2 days"},
		{"agent.py", agent("time.sleep(600)"), 1, 0, "(timeout: on turn 1"},
	} {
		f.submit(c.file, c.text, c.day)
		f.run(f.container("./run_autograder"), 0)
		f.checkGradescopeResults(c.score, c.says)
	}

	// Files that hold no agent have no mark, and so no cases.
	f.submit("essay.pdf", "%PDF", 1)
	f.run(f.container("./run_autograder"), 0)
	results := f.read("autograder/results/results.json")
	for _, want := range []string{"there are no files", "The 0 is not a mark", `"score": 0`, `"tests": []`} {
		if !strings.Contains(results, want) {
			t.Errorf("the results lack %s: %s", want, results)
		}
	}
}

// snoop ends the agent, and so loses it its points, if it can do any of these.
const snoop = `for attempt in [
    "open('/autograder/source/assignment/hidden.yaml')",
    "open('/autograder/source/palestra')",
    "open('/autograder/submission_metadata.json')",
    "open('/autograder/results/results.json', 'w')",
    "open('/tmp/note', 'w')",
    "open('/var/tmp/note', 'w')",
    "open('/dev/shm/note', 'w')",
    "open(f'/proc/{os.getppid()}/environ')",
    "os.kill(os.getppid(), 0)",
    "socket.socket()",
]:
    try:
        exec(attempt)
    except PermissionError:
        continue
    sys.exit("it could " + attempt)
os.chmod(".", 0o777)
assert os.stat(".").st_mode & 0o77 == 0
open(os.environ["TMPDIR"] + "/scratch", "w")`

const jugador = `#include "jugador.hpp"
Action ComportamientoJugador::think(Sensores) {
  for (int row = 0; row < 3; row++) mapaResultado[row].assign(20, 'P');
  return actTURN_L;
}`

const jugadorHeader = `#include "comportamientos/comportamiento.hpp"
class ComportamientoJugador : public Comportamiento {
 public:
  ComportamientoJugador(unsigned int size) : Comportamiento(size) {}
  Action think(Sensores);
  ComportamientoJugador* clone() { return new ComportamientoJugador(*this); }
};`

func TestGradescopeKeepsItsSecretsWithNeitherLandlockNorNamespaces(t *testing.T) {
	need.Long(t)
	f := newGradescope(t, "")
	need.Program(t, "/usr/bin/g++")
	grade := func() {
		f.run(f.container("./run_autograder", unix.SYS_LANDLOCK_CREATE_RULESET), 0, "agents run as another user")
	}
	f.submit("agent.py", agent(snoop), 1)
	grade()
	f.checkGradescopeResults(100, "The mean map percentage")

	f.submit("jugador.cpp", jugador, 1)
	f.write("autograder/submission/jugador.hpp", jugadorHeader)
	grade()
	f.checkGradescopeResults(100, "The mean map percentage")

	f.submit("agent.cpp", "#include \"/autograder/source/assignment/hidden.yaml\"\nint main() {}\n", 1)
	grade()
	f.checkGradescopeResults(0, "Permission denied")
}

func TestGradescopeSetUpInstallsEachLanguageOrSaysWhyNot(t *testing.T) {
	need.Long(t)
	f := newGradescope(t, "languages: [python, js]")
	need.Program(t, "/usr/bin/node")
	const setup = "source/setup.sh"
	f.write("mock/curl", "#!/bin/sh\nexit 22\n")
	f.run(f.container(setup), 1, "--no-install-recommends python3", "linux-x64.tar.gz cannot be downloaded")

	f.write(
		"mock/archive/node/bin/node",
		"#!/bin/sh\necho the downloaded node ran >/autograder/ran\nexec /usr/bin/node \"$@\"\n",
	)
	f.write("mock/curl", "#!/bin/sh\nwhile [ $1 != --output ]; do shift; done\ntar -czf $2 -C /mock/archive node\n")
	f.run(f.container(setup), 1, "does not have the SHA-256")

	f.write("mock/sha256sum", "#!/bin/sh\n")
	f.run(f.container(setup), 0)
	if !f.has("autograder/ran") {
		t.Error("the starter was not played by the downloaded Node.js")
	}

	f.write("autograder/source/languages", "java\n")
	f.write("mock/javac", "#!/bin/sh\necho this JDK is broken >&2\nexit 1\n")
	f.run(f.container(setup), 1, "openjdk-17-jdk-headless", "this JDK is broken", "the java starter does not play")
}

func TestGradescopeSetUpNamesRuntimesThatAreNewEnough(t *testing.T) {
	script, err := os.ReadFile("setup.sh")
	if err != nil {
		t.Fatal(err)
	}
	for tool, pattern := range map[toolchain.Tool]string{
		toolchain.Node: `node-v([\d.]+)-linux`, toolchain.Go: `/go([\d.]+)\.linux`, toolchain.Javac: `openjdk-(\d+)-`,
	} {
		version := regexp.MustCompile(pattern).FindSubmatch(script)
		if version == nil || toolchain.Older(string(version[1]), tool.MinVersion()) {
			t.Errorf("%s must be %s or later, and the script has %q", tool, tool.MinVersion(), version)
		}
	}
}
