package procfs

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Tick is the unit of CPU time in /proc, whatever the kernel's own.
const Tick = 10 * time.Millisecond

// Process is a process, with the threads that it had when it was read.
type Process struct {
	PID     int
	Threads []int
}

// ReadProcess lists a process's threads.
func ReadProcess(pid int) Process {
	p := Process{PID: pid}
	for _, name := range List("/proc/" + strconv.Itoa(pid) + "/task") {
		if thread, err := strconv.Atoi(name); err == nil {
			p.Threads = append(p.Threads, thread)
		}
	}
	return p
}

// ReadTrees returns some processes, followed by all their descendants. Parents come before
// their children, so a sum of CPU in this order counts no child twice.
func ReadTrees(pids []int) []Process {
	var all []Process
	for i := 0; i < len(pids); i++ {
		p := ReadProcess(pids[i])
		all = append(all, p)
		pids = append(pids, p.Children()...)
	}
	return all
}

// Path returns the path of one of a thread's files.
func (p Process) Path(thread int, name string) string {
	return "/proc/" + strconv.Itoa(p.PID) + "/task/" + strconv.Itoa(thread) + "/" + name
}

// Children returns the ids of the processes that its threads have started.
func (p Process) Children() (pids []int) {
	for _, thread := range p.Threads {
		for field := range strings.FieldsSeq(Read(p.Path(thread, "children"))) {
			pids = append(pids, int(Number(field)))
		}
	}
	return pids
}

// CPU returns its CPU time, with that of the children that it has waited for.
func (p Process) CPU() (total time.Duration) {
	stat := ReadStat("/proc/" + strconv.Itoa(p.PID) + "/stat")
	const firstTimeField, lastTimeField = 14, 17 // utime, stime, cutime and cstime
	for field := firstTimeField; field <= lastTimeField; field++ {
		total += time.Duration(Number(stat(field))) * Tick
	}
	return total
}

// ReadStat returns the fields of a stat file by their numbers in proc(5), from the third.
func ReadStat(path string) func(field int) string {
	text := Read(path)
	fields := strings.Fields(text[strings.LastIndexByte(text, ')')+1:]) // the name may hold anything
	return func(field int) string {
		if field-3 < len(fields) {
			return fields[field-3]
		}
		return ""
	}
}

// Read returns a file's text. It makes half the system calls of os.ReadFile.
func Read(path string) string {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	var text strings.Builder
	var buffer [4096]byte
	for {
		n, _ := unix.Read(fd, buffer[:])
		if n <= 0 {
			return text.String()
		}
		text.Write(buffer[:n])
	}
}

// List returns the names in a folder.
func List(path string) []string {
	folder, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	return names
}

// Number reads a whole number.
func Number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}
