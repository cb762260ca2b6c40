//go:build linux && (amd64 || arm64)

package warden

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// allowedDebt is how far a program may run ahead of its share. It is several times the
// error in a reading of CPU time.
const allowedDebt = 50 * time.Millisecond

// share holds a program to a number of cores, by pinning it to that many for as long as
// it is ahead of its share. Pinning from the start would put two programs on one core
// while another lay idle; this way, one that is crowded falls behind and is set free.
type share struct {
	cores  int
	user   int
	all    unix.CPUSet
	pinned *unix.CPUSet
	debt   time.Duration
}

func newShare(cores, user int) *share {
	s := &share{cores: cores, user: user}
	_ = unix.SchedGetaffinity(0, &s.all) // with no cores known, it pins nothing
	return s
}

// charge takes the CPU time that the members used in some time awake.
func (s *share) charge(cpu, awake time.Duration, members []procfs.Process) {
	s.debt = max(0, s.debt+cpu-awake*time.Duration(s.cores))
	switch {
	case s.debt > allowedDebt && s.all.Count() > s.cores:
		if s.pinned == nil {
			s.pinned = s.choose(members)
		}
		s.pin(members, s.pinned) // again each time, for a thread that was being born
	case s.debt == 0 && s.pinned != nil:
		s.pin(members, &s.all)
		s.pinned = nil
	}
}

// choose prefers the cores on which the kernel has put the running threads.
func (s *share) choose(members []procfs.Process) *unix.CPUSet {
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

// pin must be called on a locked thread, as the warden's first is.
func (s *share) pin(members []procfs.Process, cores *unix.CPUSet) {
	if s.user != 0 && !capable(unix.CAP_SYS_NICE) { // as in Docker, where only their own user may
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
