//go:build unix

package launch

import "os/exec"

// shellCommand returns a command that has the system's shell start a job.
func shellCommand(job Job) *exec.Cmd {
	if len(job.Args) == 0 {
		return exec.Command("/bin/sh", "-c", job.Line)
	}
	script := job.Line + ` "$@"`
	if job.Line == "" {
		script = `exec "$@"`
	}
	return exec.Command("/bin/sh", append([]string{"-c", script, "sh"}, job.Args...)...)
}
