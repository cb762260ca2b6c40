//go:build linux && (amd64 || arm64)

package supervisor

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

const launcherArgument = "--as-launcher"

// Dispatching in init lets any executable that links this package act as supervisor and launcher,
// including a test. Also, init runs locked to the main thread, which is the one the launcher confines.
func init() {
	if len(os.Args) != 2 {
		return
	}
	switch os.Args[1] {
	case Argument:
		syscall.Exit(serve())
	case launcherArgument:
		launch()
	}
}

// Supported returns an error if no program can be confined on this system.
func Supported() error {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return errors.New("it needs /proc, from a kernel built with CONFIG_PROC_CHILDREN")
	}
	// Agents are built there, and each would seem to crash.
	var temp unix.Statfs_t
	if unix.Statfs(os.TempDir(), &temp) == nil && temp.Flags&unix.ST_NOEXEC != 0 {
		return fmt.Errorf("%s is mounted noexec: set TMPDIR to a folder in which programs may run", os.TempDir())
	}
	return nil
}

// serve is the supervisor's main function. It returns the exit status.
func serve() int {
	commands := bufio.NewReader(inherit(3))
	reports := json.NewEncoder(inherit(4))
	status, report, err := supervise(commands, func() { _ = reports.Encode(Report{}) })
	if err != nil {
		status = 1
		report.Error = err.Error()
	}
	_ = reports.Encode(report) // nobody is left to tell if this fails
	return status
}

// inherit returns a file that this process was started with, and will not pass on.
func inherit(fd int) *os.File {
	unix.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), "inherited")
}

// supervise reads a Request, and runs the program to its end.
func supervise(commands *bufio.Reader, started func()) (status int, report Report, err error) {
	var request Request
	line, err := commands.ReadBytes('\n')
	if err = errors.Join(err, json.Unmarshal(line, &request)); err != nil {
		return 0, report, fmt.Errorf("read the request: %w", err)
	}
	// The supervisor outlives its parent in order to clean up, and adopts its program's orphans.
	err = errors.Join(
		unix.Prctl(unix.PR_SET_PDEATHSIG, 0, 0, 0, 0),
		unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0),
	)
	if err != nil {
		return 0, report, fmt.Errorf("become a supervisor: %w", err)
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
	// If the machine runs out of memory, the kernel should kill the program before the referee.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("800"), 0)

	c, err := newLaunchConfig(request)
	if err != nil {
		return 0, report, err
	}
	defer func() { err = errors.Join(err, c.cleanUp()) }()
	if err := c.chownToSpareUser(); err != nil {
		return 0, report, err
	}
	disk := newDiskMeter(c.folders())
	sizeBefore := diskUsage(c.Write, noBound)
	g, err := c.start(disk)
	if err != nil {
		return 0, report, err
	}
	started()

	m := newMonitor(g, c, disk)
	err = m.run(readBytes(commands), signals)
	status = m.end()
	m.report.Disk = diskUsage(c.Write, noBound) - sizeBefore
	return status, m.report, err
}

// readBytes passes on what it reads, and closes the channel at the end.
func readBytes(r *bufio.Reader) <-chan byte {
	bytes := make(chan byte)
	go func() {
		defer close(bytes)
		for {
			b, err := r.ReadByte()
			if err != nil {
				return
			}
			bytes <- b
		}
	}()
	return bytes
}
