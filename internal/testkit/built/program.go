package built

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"
	"time"
)

// timeout is how long a test waits for anything. It is long, for a busy machine: only
// a test that fails waits it out.
const timeout = 3 * time.Minute

// Program is a process that a test has started, and that is killed when the test ends.
type Program struct {
	*exec.Cmd
	t        testing.TB
	out, err output
	done     chan struct{}
}

// Start starts a command. Its stdout and stderr are kept, and shown if the test fails.
func Start(t testing.TB, cmd *exec.Cmd) *Program {
	t.Helper()
	p := &Program{Cmd: cmd, t: t, done: make(chan struct{})}
	cmd.Stdout = &p.out
	cmd.Stderr = &p.err
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended
		close(p.done)
	}()
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			t.Logf("%q printed:\n%s%s", cmd.Args[1:], p.out.String(), p.err.String())
		}
	})
	return p
}

// Out returns what the program has printed on stdout so far.
func (p *Program) Out() string { return p.out.String() }

// Log returns what the program has printed on stderr so far.
func (p *Program) Log() string { return p.err.String() }

// Exited reports whether the program has ended.
func (p *Program) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Await waits until the program has printed a pattern, and returns its last group.
func (p *Program) Await(pattern string) (group string) {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	Eventually(p.t, "output that matches "+pattern, func() bool {
		exited := p.Exited()
		match := wanted.FindStringSubmatch(p.Out() + p.Log())
		if match != nil {
			group = match[len(match)-1]
		} else if exited {
			p.t.Fatalf("the program ended without printing %s", pattern)
		}
		return match != nil
	})
	return group
}

// Finish waits until the program ends, and fails the test unless it has this status.
func (p *Program) Finish(status int) *Program {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(timeout):
		p.t.Fatalf("%q did not end", p.Args[1:])
	}
	if p.ProcessState.ExitCode() != status {
		p.t.Fatalf("%q ended with %v, want status %d", p.Args[1:], p.ProcessState, status)
	}
	return p
}

// Signal sends the program a signal.
func (p *Program) Signal(signal os.Signal) {
	p.t.Helper()
	if err := p.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

// Kill kills the program outright, and waits until it is gone.
func (p *Program) Kill() {
	_ = p.Process.Kill() // it may have ended
	<-p.done
}

// Eventually waits until something is so.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
