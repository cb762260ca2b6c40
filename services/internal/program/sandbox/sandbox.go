// Package sandbox confines untrusted programs, and the compilers that build them.
// docs/operator/security.md says what each level does and does not stop.
package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"

	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// Level is a way of confining programs.
type Level string

// The levels, from the strongest.
const (
	Bubblewrap Level = "bubblewrap"
	Landlock   Level = "landlock"
	// User runs programs as another user, so that only file modes protect files. It is never chosen
	// automatically, because the operator must have set those modes.
	User Level = "user"
	None Level = "none"
)

// Config chooses a level.
type Config struct {
	// Level is the level to use. Empty, it is the strongest that works here.
	Level Level
	// Trust lets programs run unconfined where no level works.
	Trust bool
	// Toolchains are the further compilers and interpreters that the machine's owner allows.
	Toolchains []toolchain.Dir
	// Environments are such installations too, but a program sees only the one that its seat names.
	Environments map[toolchain.Name]toolchain.Dir
}

// Sandbox starts programs at one level. It is safe for several goroutines.
type Sandbox struct {
	config Config

	mu     sync.Mutex
	chosen *method
}

// New returns a sandbox, which tries nothing until it is first used.
func New(config Config) *Sandbox { return &Sandbox{config: config} }

// Unconfined returns a sandbox that restricts nothing, for the user's own code.
func Unconfined() *Sandbox { return New(Config{Level: None}) }

// Level returns the level in use, or an error that says how to get one.
func (s *Sandbox) Level() (Level, error) {
	m, err := s.method()
	if err != nil {
		return "", err
	}
	return m.level, nil
}

// Toolchains returns those of the Config. A command that uses one must list its folders in Read.
func (s *Sandbox) Toolchains() []toolchain.Dir { return s.config.Toolchains }

// Environments returns those of the Config, which must not be changed.
func (s *Sandbox) Environments() map[toolchain.Name]toolchain.Dir { return s.config.Environments }

// method chooses a level on first use. A failure is not cached, because it may be temporary.
func (s *Sandbox) method() (_ *method, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.chosen == nil {
		s.chosen, err = s.config.choose()
	}
	return s.chosen, err
}

func (c Config) choose() (*method, error) {
	levels := []Level{Bubblewrap, Landlock}
	if c.Level != "" {
		levels = []Level{c.Level}
	}
	var problems strings.Builder
	for _, level := range levels {
		m, err := probe(level)
		if err == nil {
			return m, nil
		}
		fmt.Fprintf(&problems, "\n  %s: %v", level, err)
	}
	if c.Trust {
		return probe(None)
	}
	return nil, errors.New("submitted code needs a sandbox, and none works here:" + problems.String() + "\n" + Advice)
}

// Advice says what to do on a machine where no level works.
const Advice = "Use Linux (on Windows, WSL2), the worker's container image, " +
	"or a server that has a sandbox (`palestra grade --server`). " +
	"If you trust all the code, pass --trust to run it unconfined."

// Command is a program to run. Its paths are absolute, and mean the same inside the
// sandbox as outside.
type Command struct {
	// Args is the program and its arguments. A bare name is looked for on the PATH.
	Args []string
	// Attributes, if set, apply only to a program that is not confined. On Windows they hold
	// the exact command line that the shell needs.
	Attributes *syscall.SysProcAttr
	// Env is added to the environment. A confined program inherits no other variables.
	Env []string
	// Dir is where it starts. It may read that folder.
	Dir string
	// Read has the files and folders that it may read and run, beside the system's.
	Read []string
	// Write has the folders that it may change, beside its own scratch folder, which
	// is its HOME and TMPDIR. No other program may be using them. Afterwards they are
	// private to our user, and all their files can be run.
	Write []string

	Stdin, Stdout *os.File
	// Log gets its standard error, and its standard output if Stdout is nil.
	Log io.Writer
	// Limits are the defaults for playing, if they are not set.
	Limits Limits
	// Before is what the agent's earlier programs in the match used, which counts
	// towards the limits on CPU time, disk and output.
	Before Usage
}

// Start starts a program. An error is never the program's fault.
func (s *Sandbox) Start(c Command) (*Process, error) {
	m, err := s.method()
	if err != nil {
		return nil, err
	}
	return m.start(c)
}
