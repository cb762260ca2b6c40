//go:build linux && (amd64 || arm64)

package supervisor

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// processGroup is the program's process group. The system-call filter stops any process from leaving it.
// The leader is reaped last, so the kernel cannot give its id to another process in the meantime.
type processGroup struct {
	leader int
	exited chan struct{} // unreadable when the leader has exited
	cpu    time.Duration // of the processes that have been waited for
}

func newProcessGroup(leader int) *processGroup {
	g := &processGroup{leader: leader, exited: make(chan struct{})}
	go func() {
		defer close(g.exited)
		var info unix.Siginfo
		for {
			err := unix.Waitid(unix.P_PID, leader, &info, unix.WEXITED|unix.WNOWAIT, nil)
			if !errors.Is(err, unix.EINTR) {
				return
			}
		}
	}()
	return g
}

func (g *processGroup) signal(signal unix.Signal) { _ = unix.Kill(-g.leader, signal) } // all may have exited

// members reaps the orphans that have exited, and returns every process that is left.
func (g *processGroup) members() []procfs.Process {
	var pids []int
	for _, pid := range procfs.ReadProcess(os.Getpid()).Children() {
		if pid != g.leader {
			if reaped, _, _ := g.wait(pid, unix.WNOHANG); reaped == pid {
				continue
			}
		}
		pids = append(pids, pid)
	}
	return procfs.ReadTrees(pids)
}

// kill kills the whole group, waits for it, and returns the leader's status as a shell
// would give it. The group must not be used again.
func (g *processGroup) kill() (status int) {
	g.signal(unix.SIGKILL)
	for {
		switch pid, ended, err := g.wait(-1, 0); {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return status
		case pid == g.leader && ended.Signaled():
			status = 128 + int(ended.Signal())
		case pid == g.leader:
			status = ended.ExitStatus()
		}
	}
}

func (g *processGroup) wait(which, options int) (pid int, status unix.WaitStatus, err error) {
	var usage unix.Rusage
	pid, err = unix.Wait4(which, &status, options|unix.WALL, &usage)
	g.cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	return pid, status, err
}
