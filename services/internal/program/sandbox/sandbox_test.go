//go:build linux

package sandbox_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/process"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// shell runs a line to its end, and returns what it printed.
func shell(t *testing.T, box *sandbox.Sandbox, c sandbox.Command, line string) (*sandbox.Process, string) {
	t.Helper()
	var log process.Log
	c.Args, c.Log = []string{"sh", "-c", line}, &log
	p, err := box.Start(c)
	if err != nil {
		t.Fatal(err)
	}
	if err := p.Err(); err != nil {
		t.Fatal(err)
	}
	return p, log.String()
}

func TestWhatAProgramMayDo(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		// It is reached through a link, and lies in a folder that only we may enter.
		runtime, link, work := filepath.Dir(plant(t, "data", "given")), filepath.Join(t.TempDir(), "link"), t.TempDir()
		if err := os.Symlink(runtime, link); err != nil {
			t.Fatal(err)
		}
		_ = os.Chmod(filepath.Dir(runtime), 0o700)
		c := sandbox.Command{
			Dir:   work,
			Read:  []string{link},
			Write: []string{work},
			Env:   []string{"WORD=hello", "LINK=" + link},
		}
		p, said := shell(
			t,
			box,
			c,
			`set -e; cat $LINK/data; echo " $WORD" > /dev/stderr; echo x > ~/x; mkdir a; cp ~/x a/x; echo $HOME > home
			! echo 2> /dev/null > $LINK/data; test $(id -u) != 0; exit 3`,
		)
		if !strings.HasPrefix(said, "given hello\n") || p.Exit() != "it exited with status 3" || p.Breach() != "" {
			t.Errorf("%s, and said %q", p.Exit(), said)
		}
		info, err := os.Stat(filepath.Join(work, "a", "x"))
		if err != nil || int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
			t.Errorf("what it wrote is not ours: %v", err)
		}
		home, _ := os.ReadFile(filepath.Join(work, "home"))
		if _, err := os.Stat(filepath.Join(strings.TrimSpace(string(home)), "x")); err == nil {
			t.Errorf("its scratch folder is still at %s", home)
		}
		p, _ = shell(t, box, sandbox.Command{}, "kill -SEGV $$")
		if !strings.Contains(p.Exit(), "segmentation fault") {
			t.Errorf("after a fault, %s", p.Exit())
		}
	})
}

func TestAnInstalledPalestraIsHidden(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		bin := filepath.Join(t.TempDir(), "bin")
		_ = os.Mkdir(bin, 0o755)
		for _, name := range []string{"palestra", "tool"} {
			if err := os.WriteFile(filepath.Join(bin, name), []byte("echo ran "+name), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		self, _ := os.Executable()
		c := sandbox.Command{Read: []string{bin, filepath.Dir(self)}, Env: []string{"BIN=" + bin, "SELF=" + self}}
		_, said := shell(
			t,
			box,
			c,
			`exec 2> /dev/null; sh $BIN/tool; sh $BIN/palestra; head -c 4 $SELF /proc/self/fd/4 /proc/$PPID/exe | grep -c ELF`,
		)
		// Under bubblewrap its parent is bwrap, which is no secret.
		level, _ := box.Level()
		if said != "ran tool\n0\n" && (level != sandbox.Bubblewrap || os.Geteuid() == 0 || said != "ran tool\n1\n") {
			t.Errorf("it said %q", said)
		}
	})
}

func TestASocketCanBeServed(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		code := "s = socket.socket(socket.AF_UNIX); s.bind('agent.sock'); s.listen(); socket.socketpair()"
		if result := a.play(t, a.submit(t, python(code), nil), builtIn("greedy")); result.GetStatus() != "ok" {
			t.Error(result)
		}
	})
}

func TestAPairOfPacketSocketsReachesOnlyItself(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, t.TempDir())
		code := "a, b = socket.socketpair(type=socket.SOCK_SEQPACKET); b.settimeout(30); " +
			"a.sendto(b'hi', 'elsewhere.sock'); assert b.recv(2) == b'hi'"
		if result := a.play(t, a.submit(t, python(code), nil), builtIn("greedy")); result.GetStatus() != "ok" {
			t.Error(result)
		}
	})
}

// TestAKilledRefereeLeavesNothing starts itself again as the referee.
func TestAKilledRefereeLeavesNothing(t *testing.T) {
	const asReferee = "SANDBOX_TEST_REFEREE"
	if level := sandbox.Level(os.Getenv(asReferee)); level != "" {
		p, err := open(
			t,
			level,
		).Start(sandbox.Command{Args: []string{"sh", "-c", "sleep 100 & echo started; wait"}, Stdout: os.Stdout})
		if err != nil {
			t.Fatal(err)
		}
		<-p.Done()
		return
	}
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		level, _ := box.Level()
		referee := exec.Command("/proc/self/exe", "-test.run=TestAKilledRefereeLeavesNothing")
		referee.Env = append(os.Environ(), asReferee+"="+string(level))
		out, _ := referee.StdoutPipe()
		if err := referee.Start(); err != nil {
			t.Fatal(err)
		}
		defer referee.Wait() //nolint:errcheck // it was killed
		line, _ := bufio.NewReader(out).ReadString('\n')
		_ = referee.Process.Kill()
		// The pipe ends when the last process that has it does.
		_ = out.(*os.File).SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(out); err != nil || line != "started\n" {
			t.Errorf("it said %q, and then: %v", line, err)
		}
	})
}

func TestABrokenSandboxIsOurError(t *testing.T) {
	box := open(t, sandbox.Landlock)
	_, err := box.Start(sandbox.Command{Args: []string{"no-such-runtime"}})
	if err == nil || !strings.Contains(err.Error(), "no-such-runtime") {
		t.Errorf("a missing runtime gave %v", err)
	}

	out, theirs, _ := os.Pipe()
	defer out.Close()
	p, err := box.Start(sandbox.Command{Args: []string{"sh", "-c", "echo $PPID; exec sleep 100"}, Stdout: theirs})
	if theirs.Close(); err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	var supervisor int
	_, _ = fmt.Fscan(out, &supervisor)
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(supervisor) + "/status")
	if !strings.Contains(string(status), fmt.Sprintf("PPid:\t%d\n", os.Getpid())) {
		t.Fatalf("%d is not the supervisor that we started", supervisor)
	}
	_ = syscall.Kill(supervisor, syscall.SIGTERM)
	if err := p.Err(); err == nil || !strings.Contains(err.Error(), "the sandbox failed") {
		t.Errorf("ending its supervisor gave %v", err)
	}
}

func TestChoosingALevel(t *testing.T) {
	open(t, sandbox.Landlock)
	// This bwrap fails as the real one does on Ubuntu 24.04.
	bwrap := plant(t, "bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n")
	_ = os.Chmod(bwrap, 0o755)
	t.Setenv("PATH", filepath.Dir(bwrap))
	for config, want := range map[*sandbox.Config]sandbox.Level{
		{}: sandbox.Landlock, {Trust: true}: sandbox.Landlock, {Level: sandbox.Bubblewrap, Trust: true}: sandbox.None,
	} {
		if level, err := sandbox.New(*config).Level(); level != want {
			t.Errorf("%+v gave %q (%v), not %s", config, level, err, want)
		}
	}
	_, err := sandbox.New(sandbox.Config{Level: sandbox.Bubblewrap}).Start(sandbox.Command{Args: []string{"true"}})
	for _, word := range []string{"setting up uid map", "namespaces", "WSL2", "grade --server", "--trust"} {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("the refusal does not mention %s: %v", word, err)
		}
	}
}
