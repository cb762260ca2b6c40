//go:build linux && (amd64 || arm64)

package warden

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

const (
	lookEvery = 25 * time.Millisecond
	// restPerWalk keeps the measuring of large folders to a small part of the time.
	restPerWalk = 20
)

// watch holds a running program to its limits.
type watch struct {
	group    *group
	limits   Limits
	overhead int // processes in the group that are not the program's
	share    *share
	disk     *diskMeter
	report   Report

	paused   bool
	looked   time.Time // or resumed, if that was later
	nextWalk time.Time
}

func newWatch(g *group, c *cell, disk *diskMeter) *watch {
	now := time.Now()
	w := &watch{group: g, limits: c.Limits, share: newShare(c.Limits.Cores, c.User), disk: disk, looked: now}
	w.limits.CPU -= c.CPUBefore
	w.limits.Disk -= c.DiskBefore
	if c.Bubblewrap != "" {
		w.overhead = 2
	}
	return w
}

// run returns when it is time to end the program.
func (w *watch) run(commands <-chan byte, signals <-chan os.Signal) error {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for w.report.Passed == "" {
		select {
		case <-ticker.C:
			if !w.paused {
				w.look()
			}
		case command, open := <-commands:
			if !open {
				return nil
			}
			w.obey(command)
		case <-w.group.exited:
			return nil
		case signal := <-signals:
			return fmt.Errorf("its warden got a signal (%v)", signal)
		}
	}
	return nil
}

func (w *watch) obey(command byte) {
	switch {
	case command == Pause && !w.paused:
		w.group.signal(unix.SIGSTOP)
		w.look()
		w.paused = true
	case command == Resume && w.paused:
		w.group.signal(unix.SIGCONT)
		w.paused, w.looked = false, time.Now()
	}
}

// look measures the program, and notes any limit that it has passed.
func (w *watch) look() {
	members := w.group.members()
	cpu, threads := w.group.cpu, -w.overhead
	for _, p := range members {
		cpu, threads = cpu+p.CPU(), threads+len(p.Threads)
	}
	now, cpu := time.Now(), max(cpu, w.report.CPU)
	w.share.charge(cpu-w.report.CPU, now.Sub(w.looked), members)
	w.looked, w.report.CPU = now, cpu

	switch {
	case threads > w.limits.Processes:
		w.report.Passed = Processes
	case w.overMemory(members, memory) && w.overMemory(members, memoryShare):
		w.report.Passed = Memory
	case cpu > w.limits.CPU:
		w.report.Passed = CPU
	case now.After(w.nextWalk):
		if w.disk.over(w.limits.Disk, members) {
			w.report.Passed = Disk
		}
		w.nextWalk = now.Add(min(restPerWalk*time.Since(now), time.Second/4))
	}
}

func (w *watch) overMemory(members []procfs.Process, measure func(procfs.Process) int64) bool {
	var total int64
	for _, p := range members {
		total += measure(p)
	}
	return total > w.limits.Memory
}

// end takes a last look, kills the program, and returns its status.
func (w *watch) end() int {
	if w.report.Passed == "" {
		w.group.signal(unix.SIGSTOP)
		w.nextWalk = time.Time{}
		w.look()
	}
	status := w.group.kill()
	w.report.CPU = max(w.report.CPU, w.group.cpu)
	if status == 128+int(unix.SIGXFSZ) {
		w.report.Passed = Disk
	}
	return status
}
