package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/process"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox/internal/supervisor"
)

// selfTestTimeout limits the test run that shows whether a level works.
const selfTestTimeout = 30 * time.Second

// method is a Level with the paths and versions that it uses on this machine.
type method struct {
	level       Level
	bubblewrap  string
	landlockABI int
	system      []string // what every program may read
	executable  string
}

// Check returns an error, which says what to do, if a level does not work here.
func (l Level) Check() error {
	_, err := probe(l)
	return err
}

// probe returns the method for a level, after checking that a program runs with it.
func probe(level Level) (m *method, err error) {
	m = &method{level: level}
	if level == None {
		return m, nil
	}
	if err := supervisor.Supported(); err != nil {
		return nil, err
	}
	switch level {
	case Bubblewrap:
		if m.bubblewrap, err = exec.LookPath("bwrap"); err != nil {
			return nil, errors.New(
				"bwrap is not on the PATH: install it (on Debian or Ubuntu, `apt install bubblewrap`)",
			)
		}
	case Landlock:
		if m.landlockABI, err = supervisor.LandlockABI(); err != nil {
			return nil, err
		}
	case User: // the self-test shows whether this process can become another user
	default:
		return nil, errors.New("there is no such level")
	}
	if m.executable, err = os.Executable(); err != nil {
		return nil, fmt.Errorf("find this program, to keep it out: %w", err)
	}
	m.system = systemPaths()
	if err := m.selfTest(); err != nil {
		return nil, fmt.Errorf("%w%s", err, remedy(err))
	}
	return m, nil
}

func (m *method) selfTest() error {
	var log process.Log
	p, err := m.start(Command{Args: []string{"/bin/sh", "-c", ":"}, Log: &log})
	if err != nil {
		return err
	}
	p.Await(selfTestTimeout)
	p.Stop()
	if p.Err() == nil && !p.Success() {
		return fmt.Errorf("a shell does not run in it: %s %s", p.Exit(), log.LastLine())
	}
	return p.Err()
}

// remedy returns advice for an error of bwrap, or an empty string if there is none.
func remedy(err error) string {
	switch text := err.Error(); {
	case strings.Contains(text, "Unknown option"):
		return "; it needs bubblewrap 0.7 or later"
	case strings.Contains(text, "bwrap:"):
		return "; this system or container may forbid namespaces, and docs/operator/security.md says how to allow them"
	}
	return ""
}

// systemPaths returns the system's programs, libraries and headers, and the few settings
// that runtimes read. Places where people keep their own files, like /usr/src, are not there.
func systemPaths() []string {
	var paths []string
	for _, pattern := range []string{
		"/usr/local/bin", "/usr/bin", "/bin",
		"/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include",
		"/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share", "/usr/*-linux-*", "/lib", "/lib64",
		"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld-musl-*", "/etc/java*", "/etc/python3*",
		"/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies",
	} {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		paths = append(paths, matches...)
	}
	return paths
}

// request returns what a supervisor needs to run a command.
func (m *method) request(c Command) (supervisor.Request, error) {
	o := supervisor.Request{
		Bubblewrap:  m.bubblewrap,
		LandlockABI: m.landlockABI,
		ModesOnly:   m.level == User,
		Args:        c.Args,
		Env:         c.Env,
		Dir:         "/",
		Read:        slices.Clone(c.Read),
		Write:       c.Write,
		Hide:        []string{m.executable},
		Limits:      c.Limits,
		CPUBefore:   c.Before.CPU,
		DiskBefore:  c.Before.Disk,
	}
	if o.Limits == (Limits{}) {
		o.Limits = RunLimits(nil)
	}
	if c.Dir != "" {
		o.Dir = c.Dir
		o.Read = append(o.Read, c.Dir)
	}
	for _, path := range slices.Concat(o.Read, o.Write) {
		if !filepath.IsAbs(path) {
			return o, fmt.Errorf("the path %s is not absolute", path)
		}
	}
	o.Read = append(o.Read, m.system...)
	// Hide other installed copies of palestra too, or a submission could run a built-in agent.
	for _, path := range o.Read {
		if filepath.Base(path) == "bin" {
			o.Hide = append(o.Hide, filepath.Join(path, "palestra"))
		}
	}
	var err error
	o.Temp, err = filepath.Abs(os.TempDir())
	return o, err
}
