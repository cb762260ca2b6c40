package sandbox

import (
	"io"
	"regexp"

	"github.com/palestra-arena/palestra/services/internal/program/process"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox/internal/supervisor"
)

// tailBytes is how much of the end of a log may tell why its program died.
const tailBytes = 8 << 10

// These match what runtimes print when they die because the kernel refused them a process or memory,
// or because they reached their own memory limit. That can happen between two measurements.
var (
	noProcesses = regexp.MustCompile(`(?m)can't start new thread$|unable to create native thread|` +
		`failed to create new OS thread|Cannot fork$`)
	noMemory = regexp.MustCompile(`(?m)std::bad_alloc$|^[\w.]*MemoryError\b|java\.lang\.OutOfMemoryError(:|$)|` +
		`fatal error: .*out of memory|heap out of memory$|Array buffer allocation failed$`)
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
	o.written += int64(len(data))
	if o.written > o.room {
		o.overflow()
		return len(data), nil
	}
	_, _ = o.kept.Write(data)
	if o.to == nil {
		return len(data), nil
	}
	return o.to.Write(data)
}

// exceeded returns the limit that the log shows to be exceeded. The program must have ended.
func (o *output) exceeded(succeeded bool) supervisor.Limit {
	text := o.kept.String()
	switch tail := text[max(0, len(text)-tailBytes):]; {
	case o.written > o.room:
		return supervisor.Output
	case succeeded:
	case noProcesses.MatchString(tail):
		return supervisor.Processes
	case noMemory.MatchString(tail):
		return supervisor.Memory
	}
	return ""
}
