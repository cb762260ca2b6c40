package launch

import (
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/process"
)

// Plain starts programs as children of this process, with its environment and its rights.
type Plain struct{}

// Cores implements Launcher.
func (Plain) Cores() int { return 1 }

// Start implements Launcher.
func (Plain) Start(job Job) (Program, error) {
	if words := directWords(job); words != nil {
		if program, err := start(exec.Command(words[0], words[1:]...), job); err == nil {
			return program, nil
		}
		// Try the shell, which either finds the program or prints the error that a user would expect.
	}
	return start(shellCommand(job), job)
}

func start(cmd *exec.Cmd, job Job) (Program, error) {
	cmd.Dir = job.Dir
	cmd.Stdout = job.Stdout
	cmd.Stderr = job.Stderr
	if job.Stdin != nil {
		cmd.Stdin = job.Stdin
	}
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), selectsTransport), job.Env...)
	started, err := process.Start(cmd)
	if err != nil {
		return nil, err
	}
	return child{started}, nil
}

// selectsTransport reports whether an environment variable selects an agent's transport. Such a variable
// is meant for this process, which may itself be an agent, so children must not inherit it.
func selectsTransport(setting string) bool {
	return strings.HasPrefix(setting, "PALESTRA_STDIO=") || strings.HasPrefix(setting, "PALESTRA_LISTEN=")
}

// directWords returns the job as a program and its arguments, or nil if it needs a shell. Skipping
// the shell halves the cost of a small controller's move.
func directWords(job Job) []string {
	if job.Line == "" {
		return job.Args
	}
	words := strings.Fields(job.Line)
	if os.PathSeparator != '/' || len(words) == 0 || strings.ContainsAny(job.Line, "|&;<>()$`\\\"'*?[]#~={}!\r\n") {
		return nil
	}
	return append(words, job.Args...)
}

type child struct{ *process.Process }

func (child) Pause() {}

func (child) Resume() {}

func (c child) End() Ending { return Ending{OK: c.State().Success(), Cause: c.Exit()} }
