//go:build linux && (amd64 || arm64)

package warden

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// group is the program's process group, which the filter lets nothing leave. Its leader
// is not waited for until the very end, so its id can never have passed to another.
type group struct {
	leader int
	exited chan struct{} // closed once the leader has
	cpu    time.Duration // of the processes that have been waited for
}

func newGroup(leader int) *group {
	g := &group{leader: leader, exited: make(chan struct{})}
	go func() {
		defer close(g.exited)
		var info unix.Siginfo
		for err := error(unix.EINTR); errors.Is(err, unix.EINTR); {
			err = unix.Waitid(unix.P_PID, leader, &info, unix.WEXITED|unix.WNOWAIT, nil)
		}
	}()
	return g
}

func (g *group) signal(signal unix.Signal) { _ = unix.Kill(-g.leader, signal) } // all may have exited

// members buries the orphans that have died, and returns every process that is left.
func (g *group) members() []procfs.Process {
	var pids []int
	for _, pid := range procfs.ReadProcess(os.Getpid()).Children() {
		if pid != g.leader {
			if buried, _, _ := g.wait(pid, unix.WNOHANG); buried == pid {
				continue
			}
		}
		pids = append(pids, pid)
	}
	return procfs.ReadTrees(pids)
}

// kill kills the whole group, waits for it, and returns the leader's status as a shell
// would give it. The group must not be used again.
func (g *group) kill() (status int) {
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

func (g *group) wait(which, options int) (pid int, status unix.WaitStatus, err error) {
	var usage unix.Rusage
	pid, err = unix.Wait4(which, &status, options|unix.WALL, &usage)
	g.cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	return pid, status, err
}
