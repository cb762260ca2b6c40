package seat

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// unreadBytes returns how much a pipe holds.
func unreadBytes(pipe *os.File) (count int, known bool) {
	raw, err := pipe.SyscallConn()
	if err != nil {
		return 0, false
	}
	closed := raw.Control(func(fd uintptr) { count, err = unix.IoctlGetInt(int(fd), unix.TIOCINQ) })
	return count, closed == nil && err == nil
}

// outputPipe is the reading end of a program's stdout. Here it is a blocking pipe that Go's poller
// does not watch. The kernel then wakes the one thread that wants the answer, where the poller
// would wake several, and those wake-ups are most of the cost of a quick turn.
type outputPipe struct {
	*os.File
	raw syscall.RawConn
}

// newOutputPipe also returns the end that the program writes to.
func newOutputPipe() (*outputPipe, *os.File, error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe2", err)
	}
	reader := os.NewFile(uintptr(ends[0]), "stdout")
	writer := os.NewFile(uintptr(ends[1]), "stdout")
	raw, err := reader.SyscallConn()
	return &outputPipe{File: reader, raw: raw}, writer, err
}

// await waits until a Read would return at once, or for limit. It reports whether one would.
func (p *outputPipe) await(limit time.Duration) bool {
	var ready int
	closed := p.raw.Control(func(fd uintptr) {
		// A signal may cut the wait short, which is the same to the caller as a quiet pipe.
		ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, int(limit.Milliseconds()))
	})
	return ready > 0 || closed != nil
}
