// Package process runs other programs and makes sure that none is left behind. Each program leads
// a process group, and the whole group is killed when the leader exits.
package process

import (
	"fmt"
	"os"
	"os/exec"
	"time"
)

// outputGrace is how long a leader's children may hold its output open after it
// has exited. They are killed then.
const outputGrace = 100 * time.Millisecond

// Process is a running program and all that it has started.
type Process struct {
	cmd   *exec.Cmd
	group group
	done  chan struct{}

	supervisor bool
}

// Start starts a command in a group of its own. On Linux and Windows, the group is killed
// even if this process is killed outright.
func Start(cmd *exec.Cmd) (*Process, error) {
	line, err := newLifeline()
	if err != nil {
		return nil, err
	}
	p, err := start(cmd, line.cut)
	if err != nil {
		line.cut()
		return nil, err
	}
	line.tie(p.cmd.Process.Pid)
	return p, nil
}

// StartSupervisor is Start for a sandbox's supervisor, which may outlive this process in
// order to clear up.
func StartSupervisor(cmd *exec.Cmd) (*Process, error) {
	p, err := start(cmd, func() {})
	if err == nil {
		p.supervisor = true
	}
	return p, err
}

func start(cmd *exec.Cmd, ended func()) (*Process, error) {
	cmd.WaitDelay = outputGrace
	group, err := startInGroup(cmd)
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: cmd, group: group, done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended
		group.release()
		ended()
		close(p.done)
	}()
	return p, nil
}

// Root returns the id of the first process, and whether StartSupervisor started it.
func (p *Process) Root() (pid int, supervisor bool) { return p.cmd.Process.Pid, p.supervisor }

// CPU returns its CPU time, with that of the children that it waited for. It waits until
// it is done.
func (p *Process) CPU() time.Duration { return p.State().UserTime() + p.State().SystemTime() }

// Done is closed once the program has exited and its group has been killed.
func (p *Process) Done() <-chan struct{} { return p.done }

// Await reports whether the program is done within the given time.
func (p *Process) Await(limit time.Duration) bool {
	select {
	case <-p.done:
		return true
	default:
	}
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-p.done:
		return true
	case <-timer.C:
		return false
	}
}

// Stop asks the group to end, kills it after grace, and waits until it is done.
func (p *Process) Stop(grace time.Duration) {
	if p.Await(0) {
		return
	}
	if grace == 0 || !p.group.terminate() || !p.Await(grace) {
		p.group.kill()
		<-p.done
	}
}

// State returns how the program ended. It waits until it is done.
func (p *Process) State() *os.ProcessState {
	<-p.done
	return p.cmd.ProcessState
}

// Exit says how the program ended, as in "it exited with status 1". It waits until
// it is done.
func (p *Process) Exit() string {
	if signal := fatalSignal(p.State()); signal != "" {
		return fmt.Sprintf("it was killed by a signal (%s)", signal)
	}
	return fmt.Sprintf("it exited with status %d", p.State().ExitCode())
}
