//go:build linux && (amd64 || arm64)

package supervisor

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

const (
	measureInterval = 25 * time.Millisecond
	// diskPauseFactor is how many times the length of a disk measurement passes before the next one.
	diskPauseFactor = 20
)

// monitor enforces the limits of a running program.
type monitor struct {
	group    *processGroup
	limits   Limits
	overhead int // processes in the group that are not the program's
	throttle *throttle
	disk     *diskMeter
	report   Report

	paused        bool
	measuredAt    time.Time // when it was last measured or resumed
	nextDiskCheck time.Time
}

func newMonitor(g *processGroup, c *launchConfig, disk *diskMeter) *monitor {
	now := time.Now()
	m := &monitor{
		group:      g,
		limits:     c.Limits,
		throttle:   newThrottle(c.Limits.Cores, c.User),
		disk:       disk,
		measuredAt: now,
	}
	m.limits.CPU -= c.CPUBefore
	m.limits.Disk -= c.DiskBefore
	if c.Bubblewrap != "" {
		m.overhead = 2
	}
	return m
}

// run returns when it is time to end the program.
func (m *monitor) run(commands <-chan byte, signals <-chan os.Signal) error {
	ticker := time.NewTicker(measureInterval)
	defer ticker.Stop()
	for m.report.Exceeded == "" {
		select {
		case <-ticker.C:
			if !m.paused {
				m.measure()
			}
		case command, open := <-commands:
			if !open {
				return nil
			}
			m.handle(command)
		case <-m.group.exited:
			return nil
		case signal := <-signals:
			return fmt.Errorf("its supervisor got a signal (%v)", signal)
		}
	}
	return nil
}

func (m *monitor) handle(command byte) {
	switch {
	case command == Pause && !m.paused:
		m.group.signal(unix.SIGSTOP)
		m.measure()
		m.paused = true
	case command == Resume && m.paused:
		m.group.signal(unix.SIGCONT)
		m.paused = false
		m.measuredAt = time.Now()
	}
}

// measure reads the resource use of the program, and notes any limit that it has exceeded.
func (m *monitor) measure() {
	members := m.group.members()
	cpu := m.group.cpu
	threads := -m.overhead
	for _, p := range members {
		cpu += p.CPU()
		threads += len(p.Threads)
	}
	now := time.Now()
	cpu = max(cpu, m.report.CPU)
	m.throttle.charge(cpu-m.report.CPU, now.Sub(m.measuredAt), members)
	m.measuredAt = now
	m.report.CPU = cpu

	switch {
	case threads > m.limits.Processes:
		m.report.Exceeded = Processes
	case m.overMemory(members, memory) && m.overMemory(members, proportionalMemory):
		m.report.Exceeded = Memory
	case cpu > m.limits.CPU:
		m.report.Exceeded = CPU
	case now.After(m.nextDiskCheck):
		if m.disk.exceeds(m.limits.Disk, members) {
			m.report.Exceeded = Disk
		}
		m.nextDiskCheck = now.Add(min(diskPauseFactor*time.Since(now), time.Second/4))
	}
}

func (m *monitor) overMemory(members []procfs.Process, usage func(procfs.Process) int64) bool {
	var total int64
	for _, p := range members {
		total += usage(p)
	}
	return total > m.limits.Memory
}

// end measures the program once more, kills it, and returns its exit status.
func (m *monitor) end() int {
	if m.report.Exceeded == "" {
		m.group.signal(unix.SIGSTOP)
		m.nextDiskCheck = time.Time{}
		m.measure()
	}
	status := m.group.kill()
	m.report.CPU = max(m.report.CPU, m.group.cpu)
	if status == 128+int(unix.SIGXFSZ) {
		m.report.Exceeded = Disk
	}
	return status
}
