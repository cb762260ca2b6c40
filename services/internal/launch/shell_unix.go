//go:build unix

package launch

import "os/exec"

func shellCommand(job Job) *exec.Cmd {
	if job.Line == "" {
		return exec.Command("/bin/sh", append([]string{"-c", `exec "$@"`, "sh"}, job.Args...)...)
	}
	argv := job.Argv()
	return exec.Command(argv[0], argv[1:]...)
}
