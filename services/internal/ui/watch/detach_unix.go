//go:build unix

package watch

import (
	"os/exec"
	"syscall"
)

// detach keeps the Ctrl-C that ends Palestra from closing the browser too.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
