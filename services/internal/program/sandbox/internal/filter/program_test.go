//go:build linux && (amd64 || arm64)

package filter

import (
	"encoding/binary"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// judge runs the filter on a call in an interpreter, which reads its input as big-endian words.
// That shows the verdict even on a call that this machine's kernel would refuse by itself.
func judge(t *testing.T, callersArchitecture, call uint32, arguments ...uint32) verdict {
	t.Helper()
	data := make([]byte, argumentsAt+6*8)
	binary.BigEndian.PutUint32(data[callAt:], call)
	binary.BigEndian.PutUint32(data[architectureAt:], callersArchitecture)
	for i, argument := range arguments {
		binary.BigEndian.PutUint32(data[argumentsAt+8*i:], argument)
	}
	machine, err := bpf.NewVM(compile(Policy{}.rules()))
	if err != nil {
		t.Fatal(err)
	}
	result, err := machine.Run(data)
	if err != nil {
		t.Fatal(err)
	}
	return verdict(result)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		name      string
		call      uint32
		arguments []uint32
		want      verdict
	}{
		{"reading the vector length", unix.SYS_PRCTL, []uint32{unix.PR_SVE_GET_VL}, allow},
		{"setting the vector length", unix.SYS_PRCTL, []uint32{unix.PR_SVE_SET_VL, 32}, allow},
		{"outliving the supervisor", unix.SYS_PRCTL, []uint32{unix.PR_SET_PDEATHSIG}, refuse(unix.EINVAL)},
		{"a unix stream", unix.SYS_SOCKET, []uint32{unix.AF_UNIX, unix.SOCK_STREAM | unix.SOCK_CLOEXEC}, allow},
		{"a unix datagram", unix.SYS_SOCKET, []uint32{unix.AF_UNIX, unix.SOCK_DGRAM}, refuse(unix.EPERM)},
		{"TCP", unix.SYS_SOCKET, []uint32{unix.AF_INET, unix.SOCK_STREAM}, refuse(unix.EPERM)},
		{"a call that is not listed", unix.SYS_MOUNT, nil, refuse(unix.ENOSYS)},
	} {
		if got := judge(t, architecture, c.call, c.arguments...); got != c.want {
			t.Errorf("%s: got %#x, want %#x", c.name, got, c.want)
		}
	}
	if got := judge(t, unix.AUDIT_ARCH_I386, unix.SYS_READ); got != unix.SECCOMP_RET_KILL_PROCESS {
		t.Errorf("a call of another architecture: got %#x", got)
	}
}
