//go:build !unix

package watch

import "os/exec"

func detach(*exec.Cmd) {}
