package referee

import (
	"sync"
	"time"
)

// minExtension is the shortest extension of a deadline. It keeps the timer from firing too often.
const minExtension = 10 * time.Millisecond

// watchdog calls expire once a deadline has passed. Its timer is reset only for a deadline that is
// earlier than the timer's own, so arming it on each turn costs almost nothing. When the timer
// fires, the watchdog reads now again, because that clock may have stopped in the meantime. If the
// deadline has really passed, it calls extension, which may grant more time.
type watchdog struct {
	now       func() time.Duration
	extension func() time.Duration // called only between arm and disarm
	expire    func()

	mu       sync.Mutex
	deadline time.Duration
	timer    *time.Timer
	firesAt  time.Duration
	expired  bool
}

func newWatchdog(now, extension func() time.Duration, expire func()) *watchdog {
	w := &watchdog{now: now, extension: extension, expire: expire, deadline: forever, firesAt: forever}
	w.timer = time.AfterFunc(forever, w.onTimer)
	return w
}

func (w *watchdog) arm(deadline time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.deadline = deadline
	if deadline < w.firesAt {
		w.firesAt = deadline
		w.timer.Reset(deadline - w.now())
	}
}

// disarm reports whether expire has been called.
func (w *watchdog) disarm() (expired bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.deadline = forever
	return w.expired
}

func (w *watchdog) stop() {
	w.disarm()
	w.timer.Stop()
}

func (w *watchdog) onTimer() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.firesAt = min(w.deadline, forever)
	if w.firesAt == forever {
		return
	}
	if wait := w.deadline - w.now(); wait > 0 {
		w.timer.Reset(wait)
		return
	}
	if more := w.extension(); more > 0 {
		more = max(more, minExtension)
		w.deadline = w.now() + more
		w.firesAt = w.deadline
		w.timer.Reset(more)
		return
	}
	w.expired = true
	w.expire()
}
