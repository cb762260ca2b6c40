//go:build linux && (amd64 || arm64)

package warden

import (
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// memory returns the bytes that a process holds, besides those of files. It is quick, but
// counts in full what is shared with a parent since a fork.
func memory(p procfs.Process) int64 { return sumSizes(p, "status", "RssAnon:", "VmSwap:", "VmPTE:") }

// memoryShare is memory with shared pages split between their holders. It is slow.
func memoryShare(p procfs.Process) int64 {
	if share := sumSizes(p, "smaps_rollup", "Pss_Anon:", "SwapPss:"); share > 0 {
		return share + sumSizes(p, "status", "VmPTE:")
	}
	return memory(p)
}

// sumSizes adds up some lines of a file of sizes. A first thread that has exited shows
// none, so it takes those of any thread that does.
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
