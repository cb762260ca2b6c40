//go:build unix

package cpuused

import (
	"syscall"
	"time"
)

// By returns the CPU time that this process uses while work runs, with that of the children that
// end in the meantime.
func By(work func()) time.Duration {
	before := total()
	work()
	return total() - before
}

func total() (sum time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage)
		sum += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return sum
}
