// Package allocations counts, for tests, what a piece of work takes from the heap.
package allocations

import (
	"math"
	"runtime"
)

const tries = 10

// Count returns how often the work that prepare returns allocates. Each call of prepare
// must set up the same work afresh.
//
// Go counts allocations only for the whole process, where the runtime's own goroutines
// add one now and then. The work's are in every try, so the least count is the true one.
// Unlike testing.AllocsPerRun, it is no average that rounds a rare allocation down to 0.
func Count(prepare func() (work func())) uint64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	least := uint64(math.MaxUint64)
	for try := 0; try < tries && least > 0; try++ {
		var before, after runtime.MemStats
		work := prepare()
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		least = min(least, after.Mallocs-before.Mallocs)
	}
	return least
}
