//go:build linux && (amd64 || arm64)

package filter

import (
	"slices"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// verdict is what becomes of a call.
type verdict uint32

const (
	allow verdict = unix.SECCOMP_RET_ALLOW
	// pretend reports success and does nothing.
	pretend verdict = unix.SECCOMP_RET_ERRNO
)

func refuse(errno unix.Errno) verdict { return unix.SECCOMP_RET_ERRNO | verdict(errno) }

// rule gives a verdict on a call that passes all its tests. The first such rule wins.
type rule struct {
	call       uint32
	verdict    verdict
	conditions []condition
}

// condition passes if the low 32 bits of an argument, under a mask, equal a value. The rules test only
// arguments of which the kernel reads no more than those bits.
type condition struct{ argument, mask, value uint32 }

func masked(argument, mask, value uint32) condition {
	return condition{argument: argument, mask: mask, value: value}
}

func is(argument uint32, value int) condition { return masked(argument, ^uint32(0), uint32(value)) }

func has(argument, bits uint32) condition { return masked(argument, bits, bits) }

// Install applies a policy to the calling thread and to everything that it later runs. The thread
// must have set no_new_privs.
func Install(p Policy) error {
	assembled, err := bpf.Assemble(compile(p.rules()))
	if err != nil {
		return err
	}
	code := make([]unix.SockFilter, len(assembled))
	for i, raw := range assembled {
		code[i] = unix.SockFilter{Code: raw.Op, Jt: raw.Jt, Jf: raw.Jf, K: raw.K}
	}
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	// Without SPEC_ALLOW, kernels before 5.16 slow down all of a filtered program's arithmetic.
	_, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}

// The offsets in the kernel's struct seccomp_data.
const (
	callAt         = 0
	architectureAt = 4
	argumentsAt    = 16
)

// compile turns rules into BPF. The kernel remembers which calls are allowed whatever
// their arguments, so the length of the program costs those nothing.
func compile(rules []rule) []bpf.Instruction {
	// Calls made as another architecture have other numbers.
	code := []bpf.Instruction{
		bpf.LoadAbsolute{Off: architectureAt, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: architecture, SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_KILL_PROCESS},
	}
	for _, r := range rules {
		code = append(code, r.instructions()...)
	}
	// Libraries take ENOSYS for an older kernel, and fall back on a call that is listed.
	return append(code, bpf.RetConstant{Val: uint32(refuse(unix.ENOSYS))})
}

// instructions returns code that gives the rule's verdict, or else runs on to the next rule.
// It is built from the end, so that each jump knows how much to skip.
func (r rule) instructions() []bpf.Instruction {
	code := []bpf.Instruction{bpf.RetConstant{Val: uint32(r.verdict)}}
	for _, t := range slices.Backward(r.conditions) {
		code = append([]bpf.Instruction{
			bpf.LoadAbsolute{Off: argumentsAt + 8*t.argument, Size: 4},
			bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: t.mask},
			bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: t.value, SkipTrue: uint8(len(code))},
		}, code...)
	}
	return append([]bpf.Instruction{
		bpf.LoadAbsolute{Off: callAt, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: r.call, SkipTrue: uint8(len(code))},
	}, code...)
}
