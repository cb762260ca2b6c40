//go:build unix

package launch

import "os/exec"

func shellCommand(job Job) *exec.Cmd {
	argv := job.Argv()
	if job.Line == "" {
		argv = viaShell(argv)
	}
	return exec.Command(argv[0], argv[1:]...)
}
