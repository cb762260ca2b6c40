package totar

import (
	"fmt"
	"os"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// executable returns a path that holds even after the program is upgraded on disk.
func executable() (string, error) { return "/proc/self/exe", nil }

// limitSelf limits this process. Go reserves much address space as it starts, so the
// memory limit is counted from the present size.
func limitSelf() error {
	sizes, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(sizes), &pages); err != nil {
		return err
	}
	debug.SetMemoryLimit(maxMemoryBytes / 2) // so that garbage is collected in time
	for resource, most := range map[int]uint64{
		unix.RLIMIT_AS:   pages*uint64(os.Getpagesize()) + maxMemoryBytes,
		unix.RLIMIT_CPU:  maxCPUSeconds,
		unix.RLIMIT_CORE: 0,
	} {
		var limit unix.Rlimit
		if err := unix.Getrlimit(resource, &limit); err != nil {
			return err
		}
		most = min(most, limit.Cur)
		if err := unix.Setrlimit(resource, &unix.Rlimit{Cur: most, Max: most}); err != nil {
			return err
		}
	}
	return nil
}
