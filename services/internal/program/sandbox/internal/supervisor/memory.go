//go:build linux && (amd64 || arm64)

package supervisor

import (
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// memory returns the bytes that a process holds, apart from mapped files. It is fast, but it counts
// pages that are shared since a fork in full for each process.
func memory(p procfs.Process) int64 { return sumSizes(p, "status", "RssAnon:", "VmSwap:", "VmPTE:") }

// proportionalMemory is like memory, but divides shared pages among the processes that hold them. It is slow.
func proportionalMemory(p procfs.Process) int64 {
	if total := sumSizes(p, "smaps_rollup", "Pss_Anon:", "SwapPss:"); total > 0 {
		return total + sumSizes(p, "status", "VmPTE:")
	}
	return memory(p)
}

// sumSizes adds up the named lines of a /proc file of sizes. The main thread shows no sizes after it
// has exited, so this uses the first thread that does.
func sumSizes(p procfs.Process, file string, names ...string) (bytes int64) {
	for _, thread := range p.Threads {
		text := procfs.Read(p.Path(thread, file))
		for _, name := range names {
			_, rest, _ := strings.Cut(text, "\n"+name)
			kibibytes, _, _ := strings.Cut(rest, "kB")
			bytes += procfs.Number(strings.TrimSpace(kibibytes)) << 10
		}
		if bytes > 0 {
			break
		}
	}
	return bytes
}
