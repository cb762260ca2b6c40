package cpumeter

import (
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// The fields of a thread's stat file, by their numbers in proc(5).
const (
	stateField = 3
	niceField  = 19
)

// readTree takes a snapshot of a process and its descendants.
func readTree(root int, rootIsSupervisor bool) snapshot {
	ownNice := procfs.Number(procfs.ReadStat("/proc/self/stat")(niceField))
	var s snapshot
	for _, p := range procfs.ReadTrees([]int{root}) {
		var living time.Duration
		for _, id := range p.Threads {
			if th, alive := readThread(p, id, ownNice); alive {
				th.supervisor = rootIsSupervisor && p.PID == root
				s.threads = append(s.threads, th)
				living += th.Ran
			}
		}
		s.cpu += max(living, p.CPU())
	}
	return s
}

func readThread(p procfs.Process, id int, ownNice int64) (th thread, alive bool) {
	stat := procfs.ReadStat(p.Path(id, "stat"))
	th = thread{id: id, niced: procfs.Number(stat(niceField)) > ownNice}
	switch stat(stateField) {
	case "":
		return th, false
	case "R":
		th.state = runnable
	case "T", "Z":
		th.state = halted
	}
	// The file has the nanoseconds on a core, and then those in the queue for one.
	if times := strings.Fields(procfs.Read(p.Path(id, "schedstat"))); len(times) >= 2 {
		th.Ran = time.Duration(procfs.Number(times[0]))
		th.Waited = time.Duration(procfs.Number(times[1]))
	}
	return th, true
}

// readIdle returns the total idle time of the cores that this process may use.
func readIdle() (idle time.Duration, known bool) {
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return 0, false
	}
	const idleField, diskWaitField = 4, 5
	for line := range strings.Lines(procfs.Read("/proc/stat")) {
		if !strings.HasPrefix(line, "cpu") {
			break
		}
		fields := strings.Fields(line)
		core, err := strconv.Atoi(strings.TrimPrefix(fields[0], "cpu")) // the first line is a total
		if err == nil && allowed.IsSet(core) && len(fields) > diskWaitField {
			ticks := procfs.Number(fields[idleField]) + procfs.Number(fields[diskWaitField])
			idle += time.Duration(ticks) * procfs.Tick
		}
	}
	return idle, idle > 0 // an emulated kernel may show nothing but zeros
}
