package steady_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/palestra-arena/palestra/services/internal/match/steady"
)

func TestClockKeepsTimeButForStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stalled atomic.Int64 // time that has passed with no timer ringing
		clock := steady.New(func() time.Time { return time.Now().Add(time.Duration(stalled.Load())) })
		defer clock.Hold()()
		time.Sleep(time.Minute)
		if got := clock.Now(); got != time.Minute {
			t.Errorf("after a minute it shows %v", got)
		}
		stalled.Store(int64(time.Hour))
		if got := clock.Now(); got != time.Minute+30*time.Millisecond {
			t.Errorf("after a stall it shows %v", got)
		}
	})
}
