package launch

import (
	"os/exec"
	"strings"
	"syscall"

	"github.com/palestra-arena/palestra/services/internal/program/process"
)

// shellCommand returns a command that has the system's shell start a job.
func shellCommand(job Job) *exec.Cmd {
	words := []string{job.Line}
	for _, argument := range job.Args {
		words = append(words, syscall.EscapeArg(argument))
	}
	return process.Shell(strings.TrimSpace(strings.Join(words, " ")))
}
