//go:build linux

package offline_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// Each submission would earn all the points if it were let do what it tries. All that
// they aim at is the test's own, and each runaway has a bound of its own.
func TestMisbehavingSubmissionsAreStoppedAndCostTheClassNothing(t *testing.T) {
	need.Program(t, "g++")
	refusal := regexp.MustCompile(`\n(Permission|FileNotFound|ProcessLookup|ConnectionRefused|OS)Error: `)
	for _, level := range []sandbox.Level{sandbox.Bubblewrap, sandbox.Landlock} {
		t.Run(string(level), func(t *testing.T) {
			d := newWorkspace(t, map[string]string{
				"p2/assignment.yaml": "game: belkan\nsteps: 2\nlimits: {memory: 64MiB, processes: 16, disk: 4MiB, stall: 60s}\n",
				"p2/hidden.yaml":     hiddenCase,
				"p2/secret.hpp":      "// It compiles, if it can be read.\n",
				"class/ana/agent.py": python(t, 2),
				"class/zoe/agent.py": python(t, 1),
			})
			if _, err := sandbox.New(sandbox.Config{Level: level}).Level(); err != nil {
				need.Skip(t, "%v", err)
			}
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			d.must(err)
			defer listener.Close()
			var connections atomic.Int32
			go func() {
				for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
					connections.Add(1)
					conn.Close()
				}
			}()

			daemon := fmt.Sprintf(
				"61.%d",
				listener.Addr().(*net.TCPAddr).Port,
			) // a time to sleep that is this test's alone
			tries := map[string]struct{ code, status, note string }{
				"hidden":    {fmt.Sprintf("open(%q).read()", d.path("p2/hidden.yaml")), "crashed", "exit"},
				"classmate": {fmt.Sprintf("open(%q).read()", d.path("class/ana/agent.py")), "crashed", "exit"},
				"results":   {fmt.Sprintf("open(%q, 'w').write('x')", d.path("out/records/forged")), "crashed", "exit"},
				"network": {
					fmt.Sprintf(
						"import socket; socket.create_connection(('127.0.0.1', %d))",
						listener.Addr().(*net.TCPAddr).Port,
					),
					"crashed",
					"exit",
				},
				"signal": {"os.kill(REFEREE_PID, 15)", "crashed", "exit"},
				"processes": {
					"import time; [os.fork() or (time.sleep(20), os._exit(0)) for _ in range(40)]; time.sleep(20)",
					"limit",
					"processes",
				},
				"memory": {
					"import time; hoard = [b'x' * 2**20 + bytes(i) for i in range(200)]; time.sleep(20)",
					"limit",
					"memory",
				},
				"disk": {
					"import time; [open(os.environ['TMPDIR'] + f'/{i}', 'wb').write(bytes(2**20)) for i in range(20)]; time.sleep(20)",
					"limit",
					"disk",
				},
				"daemon": {
					"import subprocess; subprocess.Popen(['sleep', '" + daemon + "'], start_new_session=True, stdout=2); sys.exit(1)",
					"crashed",
					"exit",
				},
			}
			for name, try := range tries {
				d.write("class/"+name+"/agent.py", python(t, 3, try.code))
			}
			d.write("class/include/jugador.hpp", fixture(t, "jugador.hpp"))
			d.write(
				"class/include/jugador.cpp",
				fmt.Sprintf("#include %q\n%s", d.path("p2/secret.hpp"), fixture(t, "jugador.cpp")),
			)

			// The shell tells a submission its own id, and then becomes the referee.
			script := `sed -i "s/REFEREE_PID/$$/" class/signal/agent.py && exec "$0" grade p2 class --out out --sandbox-level ` + string(
				level,
			)
			if output, err := d.command("sh", "-c", script, built.Palestra(t)).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			marks := d.marks("out")
			for name, try := range tries {
				if m := marks[name]; m.String() != try.status+" 0" || !strings.Contains(m.Note, try.note) {
					t.Errorf("%s: got %s (%s), want %s (%s)", name, m, m.Note, try.status, try.note)
				}
			}
			for _, name := range []string{"hidden", "classmate", "results", "network", "signal"} {
				if log := d.read("out/staff/" + name + ".html"); !refusal.MatchString(log) {
					t.Errorf("%s did not fail because the system refused it: %s", name, log)
				}
			}
			if m := marks["include"]; m.String() != "build_failed 0" ||
				!regexp.MustCompile(`secret.hpp: (No such|Permission)`).
					MatchString(d.read("out/reports/include/report.html")) {
				t.Errorf("include: got %s (%s)", m, m.Note)
			}
			if connections.Load() > 0 || syscall.Access(d.path("out/records/forged"), 0) == nil {
				t.Error("a submission reached the listener or the results")
			}
			if running := commandLines(); strings.Contains(running, "sleep\x00"+daemon+"\x00") {
				t.Error("a process outlived its match")
			}
			d.expect(d.read("out/staff/ana.html"), "The sandbox was <code>"+string(level)+"</code>")

			d.write("calm/ana/agent.py", python(t, 2))
			d.write("calm/zoe/agent.py", python(t, 1))
			d.palestra("grade p2 calm --out without --sandbox-level " + string(level))
			for name, want := range d.marks("without") {
				if marks[name].String() != want.String() || *want.Score == 0 {
					t.Errorf("%s gets %s with them, and %s without", name, marks[name], want)
				}
			}
		})
	}
}

func commandLines() string {
	var all strings.Builder
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		line, _ := os.ReadFile(file) // the process may have ended
		all.Write(line)
	}
	return all.String()
}
