package filter

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

func older() olderCalls { return olderCalls{} }
