package process

import "syscall"

// dieWithParent has the kernel kill the program if we are killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
