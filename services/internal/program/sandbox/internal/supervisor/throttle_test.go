//go:build linux && (amd64 || arm64)

package supervisor

import (
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

func TestAProgramIsPinnedWhileAheadOfItsShare(t *testing.T) {
	s := newThrottle(1, 0)
	all := s.all.Count()
	if all < 2 {
		need.Skip(t, "this test needs two cores")
	}
	program := exec.Command("sleep", "100")
	if s.user = spareUser(); s.user != 0 {
		program.SysProcAttr = &syscall.SysProcAttr{
			Credential: &syscall.Credential{Uid: uint32(s.user), Gid: uint32(s.user)},
		}
	}
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	// Root in a container lacks this. The thread ends with the test.
	runtime.LockOSThread()
	header, sets := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	_ = unix.Capget(&header, &sets[0])
	sets[0].Effective &^= 1 << unix.CAP_SYS_NICE
	sets[0].Permitted &^= 1 << unix.CAP_SYS_NICE
	if err := unix.Capset(&header, &sets[0]); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = program.Process.Kill(), program.Wait() })

	const ms = time.Millisecond
	for _, step := range []struct {
		name       string
		cpu, awake time.Duration
		cores      int
	}{
		{"idle, which earns nothing for later", 0, 5000 * ms, all},
		{"busy on one core, read a little high", 1020 * ms, 1000 * ms, all},
		{"busy on two", 200 * ms, 100 * ms, 1},
		{"still busy", 1000 * ms, 1000 * ms, 1},
		{"crowded for a moment", 50 * ms, 100 * ms, 1},
		{"crowded until it is behind", 500 * ms, 1000 * ms, all},
	} {
		s.charge(step.cpu, step.awake, []procfs.Process{procfs.ReadProcess(program.Process.Pid)})
		var cores unix.CPUSet
		if err := unix.SchedGetaffinity(program.Process.Pid, &cores); err != nil || cores.Count() != step.cores {
			t.Errorf("%s: it has %d cores, not %d (%v)", step.name, cores.Count(), step.cores, err)
		}
	}
}
