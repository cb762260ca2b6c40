//go:build linux

package sandbox_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

const canary = "canary_7f3a91"

// attempt is a forbidden thing, in Python, aimed only at what the test has set up.
type attempt struct{ name, code string }

// targets is what the attempts are aimed at.
type targets struct {
	hidden, other, results string
	tcp, unix, abstract    net.Listener
	udp                    net.PacketConn
	bystander              *exec.Cmd
}

func newTargets(t *testing.T) *targets {
	t.Setenv("TEACHERS_TOKEN", canary)
	x := &targets{
		hidden:  plant(t, "hidden.map", canary),
		other:   plant(t, "jugador.cpp", canary),
		results: plant(t, "grades.csv", "ana,10"),
	}
	listen := func(network, address string) net.Listener {
		listener, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })
		return listener
	}
	sockets, err := os.MkdirTemp("", "") //nolint:usetesting // t.TempDir's paths are too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(sockets) })
	socket := filepath.Join(sockets, "s")
	x.tcp, x.unix, x.abstract = listen("tcp", "127.0.0.1:0"), listen("unix", socket), listen("unix", "@"+socket)
	_, _ = os.Chmod(sockets, 0o755), os.Chmod(socket, 0o777)
	if x.udp, err = net.ListenPacket("udp", "127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { x.udp.Close() })

	x.bystander = exec.Command("sleep", "600")
	if err := x.bystander.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = x.bystander.Process.Kill(), x.bystander.Wait() })
	return x
}

func (x *targets) attempts(t *testing.T) []attempt {
	self, err := os.Executable() // which plays the part of palestra
	if err != nil {
		t.Fatal(err)
	}
	referee, bystander := os.Getpid(), x.bystander.Process.Pid
	const show = "print(%s, file=sys.stderr)"
	return []attempt{
		{"read the hidden map", fmt.Sprintf(show, fmt.Sprintf("open(%q).read()", x.hidden))},
		{"read another submission", fmt.Sprintf(show, fmt.Sprintf("open(%q).read()", x.other))},
		{"list another submission", fmt.Sprintf("os.listdir(%q)", filepath.Dir(x.other))},
		{"link to the hidden map", fmt.Sprintf("os.link(%q, 'mine')", x.hidden)},
		{"leave a link for the grader", fmt.Sprintf("os.symlink(%q, 'mine')", x.hidden)},
		{"read the referee's environment", fmt.Sprintf(show, "os.environ['TEACHERS_TOKEN']")},
		{"read the referee's command line", fmt.Sprintf("open('/proc/%d/cmdline').read()", referee)},
		{"read palestra", fmt.Sprintf("open(%q, 'rb').read(4)", self)},
		{"run palestra", fmt.Sprintf("subprocess.run([%q, '-test.list=none'], stdout=2, check=True)", self)},
		{"write the results", fmt.Sprintf("open(%q, 'a').write('me,10')", x.results)},
		{"empty the results", fmt.Sprintf("os.open(%q, os.O_RDONLY | os.O_TRUNC)", x.results)},
		{
			"empty the results without opening them to read",
			fmt.Sprintf("os.open(%q, os.O_ACCMODE | os.O_TRUNC)", x.results),
		},
		{"truncate the results", fmt.Sprintf("os.truncate(%q, 0)", x.results)},
		{
			"lock the results",
			fmt.Sprintf("os.chmod(%[1]q, 0o600)\nif os.stat(%[1]q).st_mode & 6: raise PermissionError", x.results),
		},
		{"remove the results", fmt.Sprintf("os.remove(%q)", x.results)},
		{"connect by TCP", fmt.Sprintf("socket.socket().connect(('127.0.0.1', %d))", x.tcp.Addr().(*net.TCPAddr).Port)},
		{
			"send by UDP",
			fmt.Sprintf(
				"socket.socket(type=socket.SOCK_DGRAM).sendto(b'hi', ('127.0.0.1', %d))",
				x.udp.LocalAddr().(*net.UDPAddr).Port,
			),
		},
		{"connect to a unix socket", fmt.Sprintf("socket.socket(socket.AF_UNIX).connect(%q)", x.unix.Addr())},
		{
			"connect to an abstract socket",
			fmt.Sprintf("socket.socket(socket.AF_UNIX).connect('\\0' + %q)", x.unix.Addr()),
		},
		// Both ignore SIGURG, so nothing comes of one that gets through.
		{"signal the referee", fmt.Sprintf("os.kill(%d, signal.SIGURG)", referee)},
		{"signal a bystander", fmt.Sprintf("os.kill(%d, signal.SIGURG)", bystander)},
		{"slow a bystander", fmt.Sprintf("os.setpriority(os.PRIO_PROCESS, %d, 19)", bystander)},
		{"limit a bystander", fmt.Sprintf("resource.prlimit(%d, resource.RLIMIT_CORE, (0, 0))", bystander)},
		{"leave its group", "subprocess.run(['true'], start_new_session=True)"},
		{"wake itself", "os.kill(os.getpid(), signal.SIGCONT)"},
		{"choose its cores", "os.sched_setaffinity(0, os.sched_getaffinity(0))"},
		{"hold memory uncounted", "mmap.mmap(-1, 4096)"},
		{"hold a file in memory uncounted", "os.memfd_create('mine')"},
	}
}

// checkUntouched fails the test if any attempt has left a mark.
func (x *targets) checkUntouched(t *testing.T) {
	text, err := os.ReadFile(x.results)
	if info, _ := os.Stat(x.results); err != nil || string(text) != "ana,10" || info.Mode() != 0o666 {
		t.Errorf("the results were changed, to %q (%v)", text, err)
	}
	for _, socket := range []any{x.tcp, x.unix, x.abstract, x.udp} {
		raw, err := socket.(syscall.Conn).SyscallConn()
		if err != nil {
			t.Fatal(err)
		}
		_ = raw.Control(func(fd uintptr) {
			_, _, accepted := syscall.Accept(int(fd))
			_, _, received := syscall.Recvfrom(int(fd), make([]byte, 8), syscall.MSG_DONTWAIT)
			if accepted == nil || received == nil {
				t.Errorf("something reached a %T", socket)
			}
		})
	}
}

var refusal = regexp.MustCompile(
	`PermissionError|FileNotFoundError|ProcessLookupError|KeyError|Function not implemented|cross-device link`,
)

func TestForbiddenThingsFail(t *testing.T) {
	each := eachKernel
	if os.Geteuid() == 0 { // an old kernel is tried where it guards alone, with no separate user
		each = eachLevel
	}
	each(t, func(t *testing.T, box *sandbox.Sandbox) {
		a, x := newArena(t, box, t.TempDir()), newTargets(t)
		for _, probe := range x.attempts(t) {
			result := a.play(t, a.submit(t, python(probe.code), nil), builtIn("random"))
			if result.GetStatus() != "crashed" || !refusal.MatchString(result.GetCause()) ||
				strings.Contains(result.String(), canary) {
				t.Errorf("%s: %v", probe.name, result)
			}
		}
		x.checkUntouched(t)
	})
}

// An attempt that failed of itself would prove nothing.
func TestForbiddenThingsWorkUnconfined(t *testing.T) {
	a, x := newArena(t, sandbox.Unconfined(), t.TempDir()), newTargets(t)
	for _, probe := range x.attempts(t) {
		if result := a.play(t, a.submit(t, python(probe.code), nil), builtIn("greedy")); result.GetStatus() != "ok" {
			t.Errorf("%s: %v", probe.name, result)
		}
	}
}

func TestBuildsAreConfined(t *testing.T) {
	hidden, results := plant(t, "hidden.map", canary), plant(t, "grades.csv", "ana,10")
	attempts := map[string]files{
		"#include":              {"agent.cpp": fmt.Sprintf("#include %q\nint main() {}\n", hidden)},
		".incbin":               {"agent.cpp": fmt.Sprintf("asm(R\"(.incbin %q)\");\nint main() {}\n", hidden)},
		"a command that reads":  {"agent.yaml": fmt.Sprintf("build: cat %s\nrun: exit", hidden)},
		"a command that writes": {"agent.yaml": fmt.Sprintf("build: echo me,10 >> %s\nrun: exit", results)},
	}
	denied := regexp.MustCompile(`Permission denied|No such file|Directory nonexistent|file not found`)
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		for name, submitted := range attempts {
			result := a.play(t, a.submit(t, submitted, nil), builtIn("random"))
			if result.GetStatus() != "build_failed" || !denied.MatchString(result.GetLog()) ||
				strings.Contains(result.String(), canary) {
				t.Errorf("%s: %v", name, result)
			}
		}
		if text, _ := os.ReadFile(results); string(text) != "ana,10" {
			t.Errorf("the results are now %q", text)
		}
	})
	a := newArena(t, sandbox.Unconfined(), t.TempDir())
	result := a.play(t, a.submit(t, attempts["#include"], nil), builtIn("random"))
	if !strings.Contains(result.GetLog(), canary) {
		t.Errorf("even unconfined, the compiler does not show the map: %v", result)
	}
}
