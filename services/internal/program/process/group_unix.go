//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

// Shell returns a command that runs a line in the system's shell.
func Shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// group is the id of a process group.
type group int

func startInGroup(cmd *exec.Cmd) (group, error) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Setpgid = true
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return group(cmd.Process.Pid), nil
}

func (g group) terminate() bool { return syscall.Kill(-int(g), syscall.SIGTERM) == nil }

func (g group) kill() { _ = syscall.Kill(-int(g), syscall.SIGKILL) } // it may be gone already

func (g group) release() { g.kill() }

// fatalSignal names the signal that ended a program, or the one that its shell ran.
func fatalSignal(state *os.ProcessState) string {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String()
	}
	const shellOffset, lastSignal = 128, 31
	if n := state.ExitCode() - shellOffset; n > 0 && n <= lastSignal {
		return syscall.Signal(n).String()
	}
	return ""
}
