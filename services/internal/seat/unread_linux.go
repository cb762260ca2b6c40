package seat

import (
	"os"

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
