package referee

import (
	"sync"
	"time"
)

// leastExtension keeps the extensions of a deadline from becoming ever more frequent.
const leastExtension = 10 * time.Millisecond

// watchdog calls expire once a deadline has passed. Its timer moves only when a
// deadline is earlier than the last, so arming it for each turn is nearly free.
// When the timer rings it asks now again, which may have stood still meanwhile, and then
// asks extension for more time.
type watchdog struct {
	now       func() time.Duration
	extension func() time.Duration // called only between arm and disarm
	expire    func()

	mu       sync.Mutex
	deadline time.Duration
	timer    *time.Timer
	ringsAt  time.Duration
	expired  bool
}

func newWatchdog(now, extension func() time.Duration, expire func()) *watchdog {
	w := &watchdog{now: now, extension: extension, expire: expire, deadline: forever, ringsAt: forever}
	w.timer = time.AfterFunc(forever, w.ring)
	return w
}

func (w *watchdog) arm(deadline time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.deadline = deadline
	if deadline < w.ringsAt {
		w.ringsAt = deadline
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

func (w *watchdog) ring() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ringsAt = min(w.deadline, forever)
	if w.ringsAt == forever {
		return
	}
	if wait := w.deadline - w.now(); wait > 0 {
		w.timer.Reset(wait)
		return
	}
	if more := w.extension(); more > 0 {
		more = max(more, leastExtension)
		w.deadline = w.now() + more
		w.ringsAt = w.deadline
		w.timer.Reset(more)
		return
	}
	w.expired = true
	w.expire()
}
