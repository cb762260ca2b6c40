package cpumeter

import "time"

// idleWindow is the shortest time over which idle cores are counted. The kernel reports
// idle time in ticks of 10 ms, so a shorter time could hide an idle core.
const idleWindow = 40 * time.Millisecond

// idleGauge says how many of our cores have lately been idle.
type idleGauge struct {
	at    time.Time
	idle  time.Duration
	cores float64
}

// read returns the average since the last window ended. While it knows nothing, it says
// that a core is idle.
func (g *idleGauge) read(now time.Time) float64 {
	window := now.Sub(g.at)
	if window < idleWindow {
		return g.cores
	}
	idle, known := readIdle()
	g.cores = 1
	if known && !g.at.IsZero() {
		g.cores = max(0, float64(idle-g.idle)/float64(window))
	}
	g.at = now
	g.idle = idle
	return g.cores
}
