//go:build linux && (amd64 || arm64)

package supervisor

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// allowedDebt is how much CPU time a program may use beyond its share before it is pinned. It is
// several times the error in a reading of CPU time.
const allowedDebt = 50 * time.Millisecond

// throttle limits a program to a number of cores. It pins the program to that many cores while the
// program has used more than its share of CPU time. Pinning from the start could put two programs on
// one core while another core is idle. Here, a program on a crowded core falls behind and is unpinned.
type throttle struct {
	cores  int
	user   int
	all    unix.CPUSet
	pinned *unix.CPUSet
	debt   time.Duration
}

func newThrottle(cores, user int) *throttle {
	s := &throttle{cores: cores, user: user}
	_ = unix.SchedGetaffinity(0, &s.all) // with no cores known, it pins nothing
	return s
}

// charge accounts for the CPU time that the members used while they were not paused for awake.
func (s *throttle) charge(cpu, awake time.Duration, members []procfs.Process) {
	s.debt = max(0, s.debt+cpu-awake*time.Duration(s.cores))
	switch {
	case s.debt > allowedDebt && s.all.Count() > s.cores:
		if s.pinned == nil {
			s.pinned = s.choose(members)
		}
		s.pin(members, s.pinned) // repeated, to catch threads that were just starting
	case s.debt == 0 && s.pinned != nil:
		s.pin(members, &s.all)
		s.pinned = nil
	}
}

// choose prefers the cores on which the kernel has put the running threads.
func (s *throttle) choose(members []procfs.Process) *unix.CPUSet {
	var chosen unix.CPUSet
	take := func(core int) {
		if chosen.Count() < s.cores && s.all.IsSet(core) {
			chosen.Set(core)
		}
	}
	const state, lastCore = 3, 39
	for _, p := range members {
		for _, thread := range p.Threads {
			if stat := procfs.ReadStat(p.Path(thread, "stat")); stat(state) == "R" {
				take(int(procfs.Number(stat(lastCore))))
			}
		}
	}
	for core := 0; chosen.Count() < s.cores; core++ {
		take(core)
	}
	return &chosen
}

// pin must be called on a locked OS thread, such as the supervisor's main thread.
func (s *throttle) pin(members []procfs.Process, cores *unix.CPUSet) {
	// Without this capability, as in Docker, only the threads' own user may set their affinity.
	if s.user != 0 && !capable(unix.CAP_SYS_NICE) {
		const same = ^uintptr(0)
		_ = onThread(unix.SYS_SETRESUID, same, uintptr(s.user), same)
		defer onThread(unix.SYS_SETRESUID, same, 0, same) //nolint:errcheck // the real user can always be resumed
	}
	for _, p := range members {
		for _, thread := range p.Threads {
			_ = unix.SchedSetaffinity(thread, cores) // it may have exited
		}
	}
}
