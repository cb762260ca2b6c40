//go:build linux && (amd64 || arm64)

package warden

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// process is one process as /proc shows it. One that has gone reads as all zeros.
type process struct {
	pid     int
	threads []int
}

func readProcess(pid int) process {
	p := process{pid: pid}
	for _, name := range list("/proc/" + strconv.Itoa(pid) + "/task") {
		if thread, err := strconv.Atoi(name); err == nil {
			p.threads = append(p.threads, thread)
		}
	}
	return p
}

// path returns the path of one of a thread's files.
func (p process) path(thread int, name string) string {
	return "/proc/" + strconv.Itoa(p.pid) + "/task/" + strconv.Itoa(thread) + "/" + name
}

func (p process) children() (pids []int) {
	for _, thread := range p.threads {
		for field := range strings.FieldsSeq(read(p.path(thread, "children"))) {
			pids = append(pids, int(number(field)))
		}
	}
	return pids
}

// cpu returns its CPU time, with that of the children that it has waited for.
func (p process) cpu() (total time.Duration) {
	const tick = 10 * time.Millisecond // the unit of /proc, whatever the kernel's own
	stat := readStat("/proc/" + strconv.Itoa(p.pid) + "/stat")
	for field := 14; field <= 17; field++ {
		total += time.Duration(number(stat(field))) * tick
	}
	return total
}

// memory returns the bytes that it holds, besides those of files. It is quick, but
// counts in full what is shared with a parent since a fork.
func (p process) memory() int64 { return p.sum("status", "RssAnon:", "VmSwap:", "VmPTE:") }

// memoryShare is memory with shared pages split between their holders. It is slow.
func (p process) memoryShare() int64 {
	if share := p.sum("smaps_rollup", "Pss_Anon:", "SwapPss:"); share > 0 {
		return share + p.sum("status", "VmPTE:")
	}
	return p.memory()
}

// sum adds up some lines of a file of sizes. A first thread that has exited shows none,
// so it takes those of any thread that does.
func (p process) sum(file string, names ...string) (bytes int64) {
	for _, thread := range p.threads {
		text := read(p.path(thread, file))
		for _, name := range names {
			_, rest, _ := strings.Cut(text, "\n"+name)
			kibibytes, _, _ := strings.Cut(rest, "kB")
			bytes += number(strings.TrimSpace(kibibytes)) << 10
		}
		if bytes > 0 {
			break
		}
	}
	return bytes
}

// readStat returns the fields of a stat file by their numbers in proc(5), from the third.
func readStat(path string) func(field int) string {
	text := read(path)
	fields := strings.Fields(text[strings.LastIndexByte(text, ')')+1:]) // the name may hold anything
	return func(field int) string {
		if field-3 < len(fields) {
			return fields[field-3]
		}
		return ""
	}
}

// read returns a file's text, or "". It makes half the system calls of os.ReadFile.
func read(path string) string {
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

// list returns the names in a folder, or none.
func list(path string) []string {
	folder, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	return names
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}
