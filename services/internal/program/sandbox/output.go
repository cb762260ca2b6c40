package sandbox

import (
	"io"
	"regexp"

	"github.com/palestra-arena/palestra/services/internal/program/process"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox/internal/warden"
)

// lastWordsBytes is how much of the end of a log may tell why its program died.
const lastWordsBytes = 8 << 10

// What the runtimes say as they die of a refusal by the kernel, or of their own cap on
// memory. A program can meet those between two looks of its warden.
var (
	noProcesses = regexp.MustCompile(`(?m)can't start new thread$|unable to create native thread|failed to create new OS thread|Cannot fork$`)
	noMemory    = regexp.MustCompile(`(?m)std::bad_alloc$|^[\w.]*MemoryError\b|java\.lang\.OutOfMemoryError(:|$)|fatal error: .*out of memory|heap out of memory$|Array buffer allocation failed$`)
)

// output passes on a program's log, up to its limit.
type output struct {
	to       io.Writer // may be nil
	room     int64
	written  int64
	overflow func()
	kept     process.Log
}

func (o *output) Write(data []byte) (int, error) {
	if o.written += int64(len(data)); o.written > o.room {
		o.overflow()
		return len(data), nil
	}
	_, _ = o.kept.Write(data)
	if o.to == nil {
		return len(data), nil
	}
	return o.to.Write(data)
}

// passed returns the limit that the log shows to have been passed, once it has ended.
func (o *output) passed(succeeded bool) warden.Limit {
	text := o.kept.String()
	switch lastWords := text[max(0, len(text)-lastWordsBytes):]; {
	case o.written > o.room:
		return warden.Output
	case succeeded:
	case noProcesses.MatchString(lastWords):
		return warden.Processes
	case noMemory.MatchString(lastWords):
		return warden.Memory
	}
	return ""
}
