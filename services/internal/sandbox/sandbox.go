// Package sandbox confines programs that nobody has vouched for, and the compilers
// that build them. docs/security.md says what each level does and does not stop.
package sandbox

import (
	"errors"
	"io"
	"os"
	"os/exec"

	"github.com/palestra-arena/palestra/services/internal/process"
)

// Level is a way of confining programs.
type Level string

// The levels, from the strongest.
const (
	Bubblewrap Level = "bubblewrap"
	Landlock   Level = "landlock"
	None       Level = "none"
)

// Config chooses a level.
type Config struct {
	// Level is the level to use. Empty, it is the strongest that works here.
	Level Level
	// Trust lets programs run unconfined where no level works.
	Trust bool
}

// Sandbox starts programs at one level. It is safe for several goroutines.
type Sandbox struct{ config Config }

// New returns a sandbox, which tries nothing until it is first used.
func New(config Config) *Sandbox { return &Sandbox{config} }

// Unconfined returns the sandbox for the user's own code, which holds back nothing.
func Unconfined() *Sandbox { return New(Config{Level: None}) }

// Level returns the level in use, or an error that says how to get one.
func (s *Sandbox) Level() (Level, error) {
	if s.config.Level == None || s.config.Trust {
		return None, nil
	}
	return "", errors.New("no sandbox works here: pass --trust to run submitted code unconfined")
}

// Command is a program to run. Its paths are absolute, and mean the same inside the
// sandbox as outside.
type Command struct {
	// Args is the program and its arguments. A bare name is looked for on the PATH.
	Args []string
	// Env is added to the environment, which has nothing of ours if it is confined.
	Env []string
	// Dir is where it starts. It may read that folder.
	Dir string
	// Read has the files and folders that it may read and run, beside the system's.
	Read []string
	// Write has the folders that it may change, beside its own scratch folder, which
	// is its HOME and TMPDIR. No other program may be using them.
	Write []string

	Stdin, Stdout *os.File
	// Log gets its standard error, and its standard output if Stdout is nil.
	Log    io.Writer
	Limits Limits
}

// Process is a running program and all that it has started.
type Process struct {
	*process.Process
}

// Start starts a program. An error is never the program's fault.
func (s *Sandbox) Start(c Command) (*Process, error) {
	if _, err := s.Level(); err != nil {
		return nil, err
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.Dir, c.Log, c.Log
	cmd.Env = append(cmd.Environ(), c.Env...)
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	if c.Stdout != nil {
		cmd.Stdout = c.Stdout
	}
	p, err := process.Start(cmd)
	if err != nil {
		return nil, err
	}
	return &Process{Process: p}, nil
}

// Pause stops a confined program from running until Resume.
func (p *Process) Pause() {}

// Resume undoes Pause.
func (p *Process) Resume() {}

// Stop kills the program, and waits until it is done.
func (p *Process) Stop() { p.Process.Stop(0) }

// Success reports whether it exited with status 0. It waits until it is done.
func (p *Process) Success() bool { return p.State().Success() }

// Breach names the limit that it was killed for passing, if any. It waits until it is done.
func (p *Process) Breach() string { return "" }

// Usage returns what it used. It waits until it is done.
func (p *Process) Usage() Usage {
	return Usage{Level: None, CPU: p.State().UserTime() + p.State().SystemTime()}
}
