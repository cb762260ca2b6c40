package referee

import (
	"sync"
	"time"
)

// watchdog calls expire once a deadline has passed. Its timer moves only when a
// deadline is earlier than the last, so arming it for each turn is nearly free.
// When the timer rings it asks now again, which may have stood still meanwhile.
type watchdog struct {
	now    func() time.Duration
	expire func()

	mu       sync.Mutex
	deadline time.Duration
	timer    *time.Timer
	ringsAt  time.Duration
}

func newWatchdog(now func() time.Duration, expire func()) *watchdog {
	w := &watchdog{now: now, expire: expire, deadline: forever, ringsAt: forever}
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

func (w *watchdog) disarm() { w.arm(forever) }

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
	w.expire()
}
