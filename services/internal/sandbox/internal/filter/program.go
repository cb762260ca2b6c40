//go:build linux && (amd64 || arm64)

package filter

import (
	"unsafe"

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
	call    uint32
	verdict verdict
	tests   []test
}

// test holds if the masked low half of an argument has a value. Every argument that
// is tested is one of which the kernel reads no more than that.
type test struct{ argument, mask, value uint32 }

func is(argument uint32, value int) test { return test{argument, ^uint32(0), uint32(value)} }

func has(argument, bits uint32) test { return test{argument, bits, bits} }

// Install binds the calling thread, and all that it goes on to run, to a policy. The
// thread must have given up new privileges.
func Install(p Policy) error {
	code := compile(p.rules())
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	// Without SPEC_ALLOW, kernels before 5.16 slow down all of a filtered program's arithmetic.
	_, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}

// compile turns rules into BPF. The kernel remembers which calls are allowed whatever
// their arguments, so the length of the program costs those nothing.
func compile(rules []rule) []unix.SockFilter {
	const callAt, architectureAt, argumentsAt = 0, 4, 16 // in struct seccomp_data
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skipUnless := func(value uint32, instructions int) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jf: uint8(instructions)}
	}
	give := func(v verdict) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: uint32(v)} }

	// Calls made as another architecture have other numbers.
	code := []unix.SockFilter{
		load(architectureAt),
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: architecture, Jt: 1},
		give(unix.SECCOMP_RET_KILL_PROCESS),
	}
	for _, r := range rules {
		code = append(code, load(callAt), skipUnless(r.call, 3*len(r.tests)+1))
		for i, t := range r.tests {
			mask := unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: t.mask}
			code = append(code, load(argumentsAt+8*t.argument), mask, skipUnless(t.value, 3*(len(r.tests)-1-i)+1))
		}
		code = append(code, give(r.verdict))
	}
	// Libraries take ENOSYS for an older kernel, and fall back on a call that is listed.
	return append(code, give(refuse(unix.ENOSYS)))
}
