// Package launch starts all of an agent's programs and builds. Callers use one Launcher interface,
// whether the program runs in a sandbox (Confined) or not (Plain).
package launch

import (
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/cpumeter"
)

// Job is a program to start, and all that it may touch.
type Job struct {
	// Line, if set, is a command for the system's shell, to which Args are added as
	// further arguments. Otherwise Args are the program and its arguments.
	Line string
	Args []string
	// Dir is the folder in which it starts. If it is empty, that is the current folder.
	Dir string
	// Env holds NAME=VALUE settings, on top of what the launcher gives every program.
	Env []string
	// Read and Write are the folders that it needs besides the system's and a
	// temporary one, at the paths that they have here. Dir is among them.
	Read, Write []string
	// Build is set for a compiler or a build command, which needs more room.
	Build bool

	Stdin          *os.File // nil for an empty one
	Stdout, Stderr io.Writer
}

// ownsProgram reports whether the job's program lies in a folder that it may change.
func (j Job) ownsProgram() bool {
	inFolder := func(folder string) bool { return strings.HasPrefix(j.Args[0], folder) }
	return j.Line == "" && slices.ContainsFunc(j.Write, inFolder)
}

// Launcher starts jobs. It is safe for several goroutines.
type Launcher interface {
	// Start starts a job. An error is an infrastructure error, never the agent's fault. A program
	// that is missing or cannot be run appears to start, print an error and exit.
	Start(job Job) (Program, error)
	// Cores returns how many cores its programs are meant to keep busy.
	Cores() int
}

// Program is a started job, with all that it starts in turn. It is safe for several
// goroutines.
type Program interface {
	cpumeter.Program
	// Done is closed once nothing of it is left and its output has been written.
	Done() <-chan struct{}
	// Await reports whether it is done within the given time.
	Await(limit time.Duration) bool
	// Stop asks it to end, kills it after grace, and waits until it is done.
	Stop(grace time.Duration)
	// Pause stops it from running until Resume, if the launcher can, so that it cannot think out of
	// turn. Calling either twice in a row is harmless.
	Pause()
	Resume()
	// End waits until it is done, and returns how it ended.
	End() Ending
}

// Ending is how a program ended.
type Ending struct {
	// OK is set if it exited with status 0.
	OK bool
	// Limit is set if it was ended for passing a limit.
	Limit bool
	// Cause says how, as in "it exited with status 1".
	Cause string
	// Err is set if the launcher itself failed. The rest then means nothing.
	Err error
}
