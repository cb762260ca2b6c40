package process

import (
	"fmt"
	"sync"

	"golang.org/x/sys/unix"
)

// lifeline has the kernel kill a whole process group when this process ends, even by
// SIGKILL. A parent-death signal alone would reach only the group's leader.
//
// It is a pipe, and this process holds both ends. When either end closes, the kernel signals the
// owner of the other. The owner of both is the group, and the signal is SIGKILL.
type lifeline struct {
	mu   sync.Mutex
	ends []int // nil once it is cut
}

func newLifeline() (*lifeline, error) {
	l := &lifeline{ends: make([]int, 2)}
	if err := unix.Pipe2(l.ends, unix.O_CLOEXEC); err != nil {
		return nil, fmt.Errorf("make a pipe: %w", err)
	}
	return l, nil
}

// tie makes a group the owner of the pipe. It ignores errors, because the group may have ended.
func (l *lifeline) tie(group int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, end := range l.ends {
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETOWN, -group)
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
	}
}

// cut closes the pipe. The kernel refers to the group itself and not to its number, so
// this cannot harm a later group that has the same number.
func (l *lifeline) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, end := range l.ends {
		unix.Close(end)
	}
	l.ends = nil
}
